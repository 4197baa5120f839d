#include "sim/common/progress.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <chrono>
#include <cstring>
#include "sim/common/own_thread.h"
#include "sim/common/variable.h"

namespace aivsim {
namespace {

const auto process_start = std::chrono::steady_clock::now();

size_t terminal_columns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

}  // namespace

ProgressLine::ProgressLine(std::function<std::string()> describe) : describe_(std::move(describe)) {
  if (possible()) thread_ = start_own_thread([this] { keep_drawing(); });
}

ProgressLine::~ProgressLine() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  stop_.notify_one();
  thread_.join();
  clear();
}

bool ProgressLine::possible() { return ::isatty(STDERR_FILENO) != 0 && environment_variable("TERM") != "dumb"; }

void ProgressLine::clear() {
  if (!shown_) return;
  const std::lock_guard lock(mutex_);
  draw("");
}

void ProgressLine::keep_drawing() {
  using namespace std::chrono_literals;
  std::unique_lock lock(mutex_);
  while (!stop_.wait_for(lock, 250ms, [this] { return stopping_; })) {
    const auto age = std::chrono::steady_clock::now() - process_start;
    if (age < 2s) continue;
    const std::string text = describe_();
    draw(text.empty() ? text : fmt::format("aivsim: {} ({} s)", text, age / 1s));
  }
}

void ProgressLine::draw(const std::string& text) {
  if (text.empty() && !shown_) return;
  // The cursor returns to the first column, where the program's own output expects it.
  const std::string line = fmt::format("\r{}\x1b[K\r", text.substr(0, terminal_columns() - 1));
  std::fputs(line.c_str(), stderr);
  shown_ = !text.empty();
}

}  // namespace aivsim
