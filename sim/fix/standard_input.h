// Gives each trial the same standard input.
#pragma once

#include <sys/types.h>

#include <stop_token>
#include <string>

#include "sim/common/process.h"

namespace aivsim::fix {

/// Never waits for input that the program does not read, and takes none from a pipe that the program leaves alone.
class RepeatedInput {
 public:
  RepeatedInput();

  CommandResult run(Command command);

 private:
  void feed(int pipe, const std::stop_token& stop);
  bool await_first_read(int pipe, const std::stop_token& stop) const;
  void record_more();

  /// Where a file stood when we got it. Negative for what cannot be rewound, such as a pipe or a terminal.
  off_t start_;
  bool ended_;
  std::string recorded_;
};

}  // namespace aivsim::fix
