#include "sim/fix/standard_input.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <memory>
#include <thread>

#include "isa/input_error.h"

namespace aivsim::fix {
namespace {

constexpr int patience_ms = 10;

bool becomes_ready(int file, short event) {
  pollfd watched{file, event, 0};
  return ::poll(&watched, 1, patience_ms) > 0;
}

mode_t kind_of_input() {
  struct stat status {};
  return ::fstat(STDIN_FILENO, &status) == 0 ? status.st_mode & S_IFMT : 0;
}

}  // namespace

RepeatedInput::RepeatedInput()
    : start_(kind_of_input() == S_IFREG ? ::lseek(STDIN_FILENO, 0, SEEK_CUR) : -1), ended_(kind_of_input() == 0) {}

CommandResult RepeatedInput::run(Command command) {
  if (start_ >= 0) {
    ::lseek(STDIN_FILENO, start_, SEEK_SET);
    command.input = STDIN_FILENO;
  }
  if (start_ >= 0 || (ended_ && recorded_.empty())) return run_command(command);

  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0)
    throw InputError(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
  // It stays open until the feeder has ended, which so gets no SIGPIPE.
  const std::unique_ptr<int, void (*)(const int*)> reader(ends.data(), [](const int* end) { ::close(*end); });
  ::fcntl(ends[1], F_SETFL, O_NONBLOCK);
  command.input = *reader;
  const std::jthread feeder([&](const std::stop_token& stop) {
    feed(ends[1], stop);
    ::close(ends[1]);
  });
  return run_command(command);
}

/// Lends the program a byte that stays in our own pipe too. False if none was lent, or the program has left it.
bool RepeatedInput::await_first_read(int pipe, const std::stop_token& stop) const {
  while (!stop.stop_requested() && !becomes_ready(STDIN_FILENO, POLLIN)) continue;
  if (::tee(STDIN_FILENO, pipe, 1, SPLICE_F_NONBLOCK) != 1) return false;
  int unread = 1;
  while (::ioctl(pipe, FIONREAD, &unread) == 0 && unread > 0 && !stop.stop_requested()) ::usleep(1000);
  return unread == 0;
}

void RepeatedInput::feed(int pipe, const std::stop_token& stop) {
  size_t given = recorded_.empty() && kind_of_input() == S_IFIFO && await_first_read(pipe, stop) ? 1 : 0;
  if (given > 0) record_more();
  while (!stop.stop_requested()) {
    if (given >= recorded_.size()) {
      if (ended_) return;
      record_more();
    } else if (becomes_ready(pipe, POLLOUT)) {
      given += std::max<ssize_t>(::write(pipe, recorded_.data() + given, recorded_.size() - given), 0);
    }
  }
}

void RepeatedInput::record_more() {
  // Reading the terminal from the background would stop us.
  if (const pid_t owner = ::tcgetpgrp(STDIN_FILENO); owner > 0 && owner != ::getpgrp()) {
    ::usleep(patience_ms * 1000);
    return;
  }
  if (!becomes_ready(STDIN_FILENO, POLLIN)) return;
  std::array<char, 1 << 16> piece{};
  const ssize_t got = ::read(STDIN_FILENO, piece.data(), piece.size());
  if (got > 0) recorded_.append(piece.data(), got);
  ended_ = got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN);
}

}  // namespace aivsim::fix
