// A program's forked processes simulate too. Their findings go to the report of the first process.
#pragma once

#include <sys/types.h>

#include "sim/checker/finding.h"

namespace aivsim::runtime {

class ForkChannel {
 public:
  struct Sent {
    uint64_t launches = 0;
    bool cut_off = false;
    bool refused = false;
    std::vector<Finding> findings;
  };

  /// Made before any fork, and never closed.
  ForkChannel();

  bool in_fork() const;
  /// False if the report is written already.
  bool send(const Sent& news);
  /// All that was sent. Nothing more is taken from now on.
  Sent receive();

 private:
  pid_t first_process_;
  int file_;
};

}  // namespace aivsim::runtime
