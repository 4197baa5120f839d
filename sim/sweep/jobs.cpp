#include "sim/sweep/jobs.h"

#include <sched.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>
#include <vector>

#include "sim/common/progress.h"
#include "sim/launch/messages.h"

namespace aivsim::sweep {

size_t usable_processors() {
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1U, std::thread::hardware_concurrency());
}

std::string progress_text(size_t done, size_t count, const std::string& noun, double seconds_spent) {
  std::string text = fmt::format("{} of {}", done, counted(count, noun));
  if (done == 0 || done == count) return text;
  const double left = std::max(1.0, seconds_spent * static_cast<double>(count - done) / static_cast<double>(done));
  return text +
         (left < 120 ? fmt::format(", about {:.0f} s left", left) : fmt::format(", about {:.0f} min left", left / 60));
}

void for_each_in_parallel(size_t count, size_t jobs, const std::string& noun,
                          const std::function<void(size_t, Worker&)>& work) {
  constexpr double seconds_between_log_lines = 10;
  const auto start = std::chrono::steady_clock::now();
  const auto spent = [&] { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(); };
  std::atomic<size_t> next = 0;
  std::atomic<size_t> done = 0;
  const ProgressLine progress([&] { return progress_text(done, count, noun, spent()); });

  std::mutex mutex;
  std::exception_ptr failure;
  double last_logged = 0;
  const auto take_work = [&] {
    try {
      Worker worker;
      for (size_t index = next++; index < count; index = next++) {
        work(index, worker);
        const std::lock_guard lock(mutex);
        if (++done == count || ProgressLine::possible() || spent() < last_logged + seconds_between_log_lines) continue;
        last_logged = spent();
        fmt::print(stderr, "aivsim: {}\n", progress_text(done, count, noun, last_logged));
      }
    } catch (const std::exception&) {
      const std::lock_guard lock(mutex);
      next = count;
      if (!failure) failure = std::current_exception();
    }
  };
  std::vector<std::jthread> threads;
  while (threads.size() < std::min(jobs, count)) threads.emplace_back(take_work);
  threads.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace aivsim::sweep
