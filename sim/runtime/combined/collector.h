// How the processes of a command reach its one report. Each piece of news is one connection to a socket in a private
// folder, so their order is kept, a fork needs no care, and a process that is killed spoils nobody else's news.
#pragma once

#include <functional>
#include <thread>

#include "sim/common/files.h"
#include "sim/runtime/combined/news.h"

namespace aivsim::runtime {

inline constexpr const char* collector_variable = "AIVSIM_COLLECTOR";

/// Empty unless this process runs under `aivsim exec`.
std::string collector_address();

/// False if nobody collects there any more.
bool send_news(const std::string& address, const News& news);

class Collector {
 public:
  /// `take` is called on a thread of its own, with nothing for news that cannot be read. Throws InputError.
  explicit Collector(std::function<void(std::optional<News>)> take);
  ~Collector();
  Collector(const Collector&) = delete;
  Collector& operator=(const Collector&) = delete;

  /// For `collector_variable`.
  std::string address() const { return folder_.path(); }
  /// Takes what has been sent so far, and then no more.
  void stop();

 private:
  TemporaryFolder folder_;
  int socket_;
  std::thread thread_;
};

}  // namespace aivsim::runtime
