#include "sim/python/native/interface.h"

#include "sim/runtime/simulation.h"

namespace aivsim::python {
namespace {

thread_local std::string reply;

}  // namespace

const char* hand_over(std::string text) {
  reply = std::move(text);
  return reply.c_str();
}

std::unique_lock<std::recursive_mutex> lock_simulation() {
  static Simulation& simulation = Simulation::instance();
  return simulation.lock();
}

std::vector<std::string> split_list(std::string_view list) {
  std::vector<std::string> items;
  for (size_t end = 0; (end = list.find(list_separator)) != std::string_view::npos; list.remove_prefix(end + 1)) {
    items.emplace_back(list.substr(0, end));
  }
  return items;
}

AIVSIM_EXPORT const char* aivsim_reply() { return reply.c_str(); }

}  // namespace aivsim::python
