#include "sim/launch/execution.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

/// Keeps a kernel's printf from appearing twice.
class MutedOutput {
 public:
  MutedOutput() : saved_(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)) { redirect(::open("/dev/null", O_WRONLY)); }
  ~MutedOutput() { redirect(saved_); }
  MutedOutput(const MutedOutput&) = delete;
  MutedOutput& operator=(const MutedOutput&) = delete;

 private:
  static void redirect(int file) {
    std::fflush(stdout);
    ::dup2(file, STDOUT_FILENO);
    ::close(file);
  }

  int saved_;
};

}  // namespace

Execution::Execution(Simulation& simulation, const Kernel& kernel, std::vector<Operand>& operands)
    : simulation_(simulation),
      kernel_(kernel),
      operands_(operands),
      memory_(simulation.chip().gm(), simulation.options().zero_gm) {
  for (Operand& operand : operands) {
    const auto contents = operand.initial ? std::span(operand.initial->bytes) : std::span<const std::byte>();
    operand.address = memory_.allocate(operand.label, operand.bytes(), contents, operand.place);
  }
  request_.info = {kernel.name, isa::intern({kernel.entry.file.c_str(), kernel.entry.line}), kernel.settings};
  if (kernel.bind) request_.kernel = kernel.bind(operands, memory_, request_.info.settings);
}

bool Execution::launch_unobserved() {
  const MutedOutput muted;
  return simulation_.chip().launch(request_.info, request_.kernel, {}).completed;
}

void Execution::warm_up() {
  models::Chip& chip = simulation_.chip();
  // What ended the first launch should be reported as it first happened.
  if (!launch_unobserved()) chip.configure(models::ChipParameters(chip.parameters()), simulation_.options().run);
  memory_.restore();
}

void Execution::collect_outcomes(const WriteLog& log) {
  for (const Operand& operand : operands_) {
    if (!operand.spec.output) continue;
    const uint64_t address = simulation_.chip().gm().address_of(operand.address);
    outcomes_.emplace_back(operand, operands_, address, log, memory_.background());
  }
}

void Execution::find_unwritten(std::vector<Finding>& findings) {
  auto position = std::find_if(findings.begin(), findings.end(),
                               [](const Finding& finding) { return finding.severity() != isa::Severity::error; });
  for (const Outcome& outcome : outcomes_) {
    if (auto finding = outcome.unwritten_finding(kernel_.entry)) position = findings.insert(position, *finding) + 1;
  }
}

std::string Execution::report_members() const {
  std::vector<std::string> outputs;
  outputs.reserve(outcomes_.size());
  for (const Outcome& outcome : outcomes_) outputs.push_back(outcome.json());
  std::vector<std::string> members = kernel_.json_members;
  members.push_back(fmt::format("\"outputs\": [{}]", joined(outputs)));
  return "{" + joined(members) + "}";
}

void Execution::reset() {
  memory_.restore();
  outcomes_.clear();
}

bool Execution::run() {
  std::vector<Range> watched;
  for (const Operand& operand : operands_) {
    const uint64_t address = simulation_.chip().gm().address_of(operand.address);
    if (operand.spec.output) watched.push_back({address, address + operand.bytes()});
  }
  WriteLog log(watched);
  if (!request_.kernel) {
    collect_outcomes(log);
    return true;
  }

  if (simulation_.options().run.warm_l2) warm_up();
  if (!watched.empty()) request_.observers = {&log};
  request_.extra_json = report_members();
  request_.review = [&](const models::LaunchResult& result, std::vector<Finding>& findings) {
    collect_outcomes(log);
    if (result.completed) find_unwritten(findings);
    request_.extra_json = report_members();
  };
  return simulation_.launch(request_).completed;
}

}  // namespace aivsim::launch
