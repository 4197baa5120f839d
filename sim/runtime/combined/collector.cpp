#include "sim/runtime/combined/collector.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "isa/input_error.h"
#include "sim/common/own_thread.h"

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

// A message starts with its size: a process that forks meanwhile keeps the connection open.
std::string receive(int connection) {
  const auto fill = [&](void* start, size_t size) {
    size_t got = 0;
    for (ssize_t more = 1; got < size && more > 0; got += std::max<ssize_t>(more, 0)) {
      more = TEMP_FAILURE_RETRY(::recv(connection, static_cast<char*>(start) + got, size - got, 0));
    }
    return got == size;
  };
  size_t size = 0;
  std::string bytes(fill(&size, sizeof size) ? size : 0, '\0');
  return fill(bytes.data(), bytes.size()) ? bytes : "";
}

bool send_all(int connection, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = TEMP_FAILURE_RETRY(::send(connection, bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (sent <= 0) return false;
    bytes.remove_prefix(sent);
  }
  return true;
}

}  // namespace

std::string collector_address() {
  const char* address = std::getenv(collector_variable);
  return address != nullptr ? address : "";
}

bool send_news(const std::string& address, const News& news) {
  const std::string bytes = pack_news(news);
  const size_t size = bytes.size();
  const int connection = new_socket();
  const bool sent = attach(connection, address, ::connect) &&
                    send_all(connection, {reinterpret_cast<const char*>(&size), sizeof size}) &&
                    send_all(connection, bytes);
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
      const std::string bytes = receive(connection);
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
