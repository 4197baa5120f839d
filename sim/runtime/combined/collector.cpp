#include "sim/runtime/combined/collector.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstring>

#include "isa/input_error.h"
#include "sim/common/own_thread.h"
#include "sim/common/socket_messages.h"
#include "sim/common/variable.h"

namespace aivsim::runtime {
namespace {

/// Calls `bind` or `connect`. The way through /proc keeps any folder's name within a socket address's 108 bytes.
bool attach(int socket, const std::string& folder, int (*call)(int, const sockaddr*, socklen_t)) {
  const int opened = ::open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
  if (opened < 0) return false;
  sockaddr_un address{.sun_family = AF_UNIX};
  fmt::format_to(address.sun_path, "/proc/thread-self/fd/{}/news", opened);
  const bool attached = TEMP_FAILURE_RETRY(call(socket, reinterpret_cast<sockaddr*>(&address), sizeof address)) == 0;
  ::close(opened);
  return attached;
}

int new_socket() { return ::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0); }

}  // namespace

std::string collector_address() { return environment_variable(collector_variable); }

bool send_news(const std::string& address, const News& news) {
  const int connection = new_socket();
  const bool sent = attach(connection, address, ::connect) && send_message(connection, pack_news(news));
  ::close(connection);
  return sent;
}

Collector::Collector(std::function<void(std::optional<News>)> take) : socket_(new_socket()) {
  constexpr int waiting_senders = 64;
  if (!attach(socket_, address(), ::bind) || ::listen(socket_, waiting_senders) != 0) {
    throw InputError(
        fmt::format("cannot make a socket in {}: {}; name another folder in TMPDIR", address(), std::strerror(errno)));
  }
  thread_ = start_own_thread([this, take = std::move(take)] {
    for (int connection = 0;
         (connection = TEMP_FAILURE_RETRY(::accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC))) >= 0;) {
      const std::string bytes = receive_message(connection);
      ::close(connection);
      take(unpack_news(bytes));
    }
  });
}

Collector::~Collector() {
  stop();
  ::close(socket_);
}

void Collector::stop() {
  // `accept` still hands over the connections that wait, and then fails.
  ::shutdown(socket_, SHUT_RD);
  if (thread_.joinable()) thread_.join();
}

}  // namespace aivsim::runtime
