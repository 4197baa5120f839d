#include "sim/sweep/worker.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cereal/archives/binary.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <cstring>
#include <sstream>

#include "sim/command/exit_status.h"
#include "sim/command/subcommand.h"
#include "sim/common/socket_messages.h"
#include "sim/driver/cache.h"
#include "sim/launch/messages.h"

namespace aivsim::launch {

template <typename Archive>
void serialize(Archive& archive, Parameter& parameter) {
  archive(parameter.name, parameter.value, parameter.place, parameter.typed);
}

}  // namespace aivsim::launch

namespace aivsim::sweep {

template <typename Archive>
void serialize(Archive& archive, FinishedRun& run) {
  archive(run.process.status, run.process.signal, run.process.timed_out, run.process.errors, run.json_report);
}

namespace {

constexpr const char* worker_command = "sweep-worker";

/// What a sweep's options can set in a RunRequest.
struct Order {
  std::string launch_file;
  std::vector<launch::Parameter> overrides;
  std::vector<std::string> defines;
  std::vector<std::string> include_folders;
  std::vector<uint8_t> options;
  double timeout_seconds = 0;

  template <typename Archive>
  void serialize(Archive& archive) {
    archive(launch_file, overrides, defines, include_folders, options, timeout_seconds);
  }
};

template <typename Message>
bool send_to(int socket, const Message& message) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive{bytes}(message);
  return send_message(socket, bytes.view());
}

template <typename Message>
std::optional<Message> receive_from(int socket) {
  std::istringstream bytes(receive_message(socket));
  if (bytes.view().empty()) return std::nullopt;
  Message message;
  cereal::BinaryInputArchive{bytes}(message);
  return message;
}

FinishedRun carry_out(const Order& order) {
  const TemporaryFolder folder;
  const std::filesystem::path report = folder.path() / "report.json";
  launch::RunRequest request{.path = order.launch_file,
                             .overrides = order.overrides,
                             .compile = {.defines = order.defines},
                             .options = unpack_options(order.options),
                             .save = false};
  request.compile.include_folders.assign(order.include_folders.begin(), order.include_folders.end());
  request.options.report.json_file = report;

  Child point(
      {.words = {"a point"}, .environment = {{"TMPDIR", folder.path()}}, .timeout_seconds = order.timeout_seconds},
      [&] { return command::exit_status_of([&] { return launch::run_launch_file(request); }); });
  FinishedRun run{point.finish()};
  if (std::filesystem::exists(report)) run.json_report = read_file(report);
  return run;
}

/// Its standard input is a socket, over which orders come and results go.
class WorkerSubcommand : public command::Subcommand {
 public:
  void declare(command::Syntax& /*syntax*/) override {}

  int run() override {
    // The first use of each takes longer than a small launch.
    models::Chip::instance().configure(models::load_chip(SimulationOptions().chip, {}), {});
    digest_of(std::array{std::string()});

    while (const std::optional<Order> order = receive_from<Order>(STDIN_FILENO)) {
      send_to(STDIN_FILENO, carry_out(*order));
    }
    return 0;
  }
};

const command::Registration<WorkerSubcommand> worker_registration(worker_command, "");

}  // namespace

Worker::~Worker() {
  if (process_) stop();
}

void Worker::start() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw InputError(fmt::format("cannot start a worker: {}", std::strerror(errno)));
  }
  process_.emplace(Command{.words = {std::filesystem::read_symlink("/proc/self/exe"), worker_command},
                           .environment = {{"TMPDIR", folder_.path()}},
                           .input = ends[1]});
  ::close(ends[1]);
  socket_ = ends[0];
}

CommandResult Worker::stop() {
  ::close(socket_);
  CommandResult result = process_->finish();
  process_.reset();
  return result;
}

FinishedRun Worker::run(const launch::RunRequest& request, double timeout_seconds) {
  if (!process_) start();
  const auto& folders = request.compile.include_folders;
  send_to(socket_, Order{request.path,
                         request.overrides,
                         request.compile.defines,
                         {folders.begin(), folders.end()},
                         pack_options(request.options),
                         timeout_seconds});
  if (std::optional<FinishedRun> run = receive_from<FinishedRun>(socket_)) return std::move(*run);
  // Its end is this point's, and the next gets a new worker.
  return {stop()};
}

}  // namespace aivsim::sweep
