#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace aivsim {

/// One line on standard error, if that is a terminal, once the process is two seconds old.
class ProgressLine {
 public:
  /// `describe` is called from another thread a few times a second; an empty text shows nothing.
  explicit ProgressLine(std::function<std::string()> describe);
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  static bool possible();
  /// Makes room for other output; the line comes back by itself.
  void clear();

 private:
  void keep_drawing();
  void draw(const std::string& text);

  std::function<std::string()> describe_;
  std::mutex mutex_;
  std::condition_variable stop_;
  bool stopping_ = false;
  std::atomic<bool> shown_ = false;
  std::thread thread_;
};

}  // namespace aivsim
