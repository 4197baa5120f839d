#include "sim/common/socket_messages.h"

#include <sys/socket.h>
#include <unistd.h>

namespace aivsim {
namespace {

bool send_all(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = TEMP_FAILURE_RETRY(::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (sent <= 0) return false;
    bytes.remove_prefix(sent);
  }
  return true;
}

bool receive_all(int socket, void* start, size_t size) {
  for (size_t got = 0; got < size;) {
    const ssize_t more = TEMP_FAILURE_RETRY(::recv(socket, static_cast<char*>(start) + got, size - got, 0));
    if (more <= 0) return false;
    got += more;
  }
  return true;
}

}  // namespace

bool send_message(int socket, std::string_view bytes) {
  const size_t size = bytes.size();
  return send_all(socket, {reinterpret_cast<const char*>(&size), sizeof size}) && send_all(socket, bytes);
}

std::string receive_message(int socket) {
  size_t size = 0;
  std::string bytes(receive_all(socket, &size, sizeof size) ? size : 0, '\0');
  return receive_all(socket, bytes.data(), bytes.size()) ? bytes : "";
}

}  // namespace aivsim
