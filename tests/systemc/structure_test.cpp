// The model as SystemC's own API shows it.
#include <fmt/core.h>

#include <systemc>
#include <tlm>

#include "tests/frame/checked_rig.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

std::pair<models::Chip&, models::Chip&> two_chips() {
  static auto* const backwards = new models::Chip("backwards", models::Chip::Elaboration::backwards);
  models::Chip& forwards = models::Chip::instance();
  for (models::Chip* chip : {&forwards, backwards}) {
    chip->gm().release_all();
    chip->configure(models::load_chip("910B2", {}), {});
  }
  return {forwards, *backwards};
}

sc_core::sc_object& object(const std::string& name) {
  sc_core::sc_object* found = sc_core::sc_find_object(name.c_str());
  INFO(name);
  REQUIRE(found != nullptr);
  return *found;
}

Strings processes_of(const std::string& module) {
  Strings kinds;
  for (sc_core::sc_object* child : object(module).get_child_objects()) {
    if (sc_core::sc_process_handle(child).valid()) kinds.emplace_back(child->kind());
  }
  return kinds;
}

std::string bound_to(const std::string& port) {
  return dynamic_cast<sc_core::sc_object&>(*dynamic_cast<sc_core::sc_port_base&>(object(port)).get_interface()).name();
}

class EventTimes : public models::Observer {
 public:
  void on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) override {
    all.push_back({place.core, instruction.id, timing.start, timing.end});
  }
  std::vector<std::array<uint64_t, 4>> all;
};

/// All blocks ask for the same GM in the same cycles, and add floats whose sum depends on their order.
std::pair<models::LaunchResult, float> run_with_ties(models::Chip& chip, EventTimes& times) {
  const GmArray<float> sum{reinterpret_cast<float*>(chip.gm().allocate(4096)), 1024};
  std::fill_n(sum.data, sum.count, 0.0F);
  const auto kernel = [&] {
    const auto tile = local<float>(0, 1024);
    DataCopy(tile, global(sum), 1024);
    SyncAll();
    Duplicate(tile, std::pow(-3.3F, static_cast<float>(GetBlockIdx() % 17)), 1024);
    drain();
    SetAtomicAdd<float>();
    DataCopy(global(sum), tile, 1024);
    SetAtomicNone();
  };
  models::Observer* const observer = &times;
  const auto result = chip.launch({.kernel = "ties", .settings = {.block_dim = 48}}, kernel, {&observer, 1});
  return {result, sum.data[0]};
}

}  // namespace

TEST_CASE("Each unit of each core is a module with one process, and ports to its queue, the flags and UB") {
  two_chips();
  for (uint32_t id = 0; id < models::max_cores; ++id) {
    const std::string core = fmt::format("chip.core_{}.", id);
    CHECK(processes_of(core + "scalar") == Strings{"sc_thread_process"});
    for (const std::string pipe : {"mte2", "vector", "mte3"}) {
      const std::string queue = fmt::format("{}{}_queue", core, pipe);
      CHECK(processes_of(core + pipe) == Strings{"sc_method_process"});
      CHECK(bound_to(core + pipe + ".queue") == queue);
      CHECK(bound_to(fmt::format("{}scalar.{}_queue", core, pipe)) == queue);
    }
    for (const std::string unit : {"scalar", "mte2", "vector", "mte3"}) {
      CHECK(bound_to(core + unit + ".flags") == core + "flags");
      CHECK(bound_to(core + unit + ".ub") == core + "ub");
    }
  }
}

TEST_CASE("GM is a TLM target, which Scalar and the two copy pipes of each core reach") {
  two_chips();
  for (const std::string unit : {"scalar", "mte2", "mte3"}) {
    CHECK(dynamic_cast<tlm::tlm_initiator_socket<>&>(object("chip.core_7." + unit + ".gm")).size() == 1);
  }
  CHECK(dynamic_cast<tlm::tlm_base_socket_if&>(object("chip.gm.cores")).get_socket_category() ==
        tlm::TLM_MULTI_TARGET_SOCKET);
  CHECK(dynamic_cast<tlm::tlm_base_socket_if&>(object("chip.gm.cores")).get_base_port().bind_count() ==
        3 * models::max_cores);
}

TEST_CASE("A launch advances SystemC's time by its simulated time") {
  models::Chip& chip = two_chips().first;
  for (int launch = 0; launch < 2; ++launch) {
    EventTimes times;
    const double before = sc_core::sc_time_stamp().to_seconds();
    const double task_us = run_with_ties(chip, times).first.task_us;
    CHECK((sc_core::sc_time_stamp().to_seconds() - before) * 1e6 == Approx(task_us).margin(2e-6));
  }
}

TEST_CASE("The order in which modules were made changes no time and no value") {
  const auto [forwards, backwards] = two_chips();
  EventTimes first, second;
  CHECK(run_with_ties(forwards, first).second == run_with_ties(backwards, second).second);
  CHECK(first.all.size() > 48 * 4);
  CHECK(first.all == second.all);
}

}  // namespace aivsim::test
