// Whole messages over a stream socket. Each starts with its size, since a process that forks keeps the socket open.
#pragma once

#include <string>
#include <string_view>

namespace aivsim {

/// False if the other end has gone.
bool send_message(int socket, std::string_view bytes);

/// Empty if the other end has gone.
std::string receive_message(int socket);

}  // namespace aivsim
