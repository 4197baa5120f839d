#include "sim/report/verdict.h"

#include "sim/report/accounts.h"
#include "sim/report/accuracy.h"
#include "sim/report/critical_path.h"
#include "tests/report/kernels.h"
#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace aivsim::test {
namespace {

struct Judged {
  std::string bound;
  report::Verdict verdict;
  double task_us;
  report::Accuracy accuracy;
};

Judged judged(Rig& rig, const kernels::Kernel& kernel, uint32_t blocks = 1) {
  report::Accounts accounts;
  report::CriticalPath path;
  rig.launch(kernel, blocks, {&accounts, &path});
  report::LaunchSummary launch = accounts.summary();
  launch.path = path.totals(launch.slowest);
  const report::Verdict verdict =
      report::verdict_on(launch, report::Conditions::of(rig.chip().parameters(), {})).value_or(report::Verdict{});
  UNSCOPED_INFO(verdict.sentence.english);
  REQUIRE(verdict.sentence.english.starts_with("Bound by "));
  return {std::string(name_of(verdict.bound)), verdict, launch.result.task_us,
          report::accuracy_of(launch).value_or(report::Accuracy{})};
}

}  // namespace

TEST_CASE("An add streamed by all cores is bound by HBM, and a slower HBM slows it in proportion") {
  const kernels::Tiling tiling{.blocks = 48, .tiles = 24};
  Rig rig({}, "910B2", {"hbm.gb_per_s=1000"});
  const Judged fast = judged(rig, kernels::queued_add(rig, tiling), 48);
  CHECK(fast.bound == "HBM");
  CHECK(fast.verdict.utilization > 0.75);

  Rig slow_rig({}, "910B2", {"hbm.gb_per_s=500"});
  CHECK(judged(slow_rig, kernels::queued_add(slow_rig, tiling), 48).task_us > 1.6 * fast.task_us);
}

TEST_CASE("All cores reading cached data are bound by L2, and one core by its own MTE2") {
  Rig rig({}, "910B2", {"l2.read_gb_per_s=5000"});
  CHECK(judged(rig, kernels::rereading(rig, {.blocks = 48, .tiles = 100}), 48).bound == "L2");
  CHECK(judged(rig, kernels::rereading(rig, {.tiles = 100})).bound == "MTE2");
}

TEST_CASE("Much arithmetic on each tile is bound by Vector") {
  Rig rig;
  CHECK(judged(rig, kernels::queued_add(rig, {.tiles = 16, .tile = 8192, .additions = 20})).bound == "Vector");
}

TEST_CASE("Element-wise access and tiny tiles are bound by Scalar") {
  Rig rig;
  CHECK(judged(rig, kernels::scalar_sum(2000)).bound == "Scalar");
  CHECK(judged(rig, kernels::queued_add(rig, {.tiles = 200, .tile = 8, .buffers = 4})).bound == "Scalar");
}

TEST_CASE("Waiting for one result after another is bound by latency") {
  Rig rig;
  CHECK(judged(rig, kernels::addition_chain(2000)).bound == "latency");
  CHECK(judged(rig, kernels::serial_add(rig, {.tiles = 50, .tile = 64})).bound == "latency");
}

TEST_CASE("One core that streams from HBM is bound by latency, not by its syncs") {
  Rig rig;
  const Judged result = judged(rig, kernels::queued_add(rig, {.tiles = 64, .buffers = 4}));
  CHECK(result.bound == "latency");
  CHECK(contains(result.verdict.sentence.english, "one core draws only"));
}

TEST_CASE("A long launch on few cores says how much faster all could make it, and they come near that") {
  Rig rig;
  const auto run = [&](uint32_t blocks, uint32_t all_tiles) {
    const kernels::Tiling tiling{.blocks = blocks, .tiles = all_tiles / blocks, .tile = 4096, .additions = 20};
    return judged(rig, kernels::queued_add(rig, tiling), blocks);
  };
  const Judged few = run(12, 1536), all = run(48, 1536);
  const std::string_view claim = "It uses 12 of the 48 cores; on all, it could be up to ";
  const std::string& sentence = few.verdict.sentence.english;
  REQUIRE(contains(sentence, claim));
  const double promised = std::stod(sentence.substr(sentence.find(claim) + claim.size()));
  CHECK(few.task_us / all.task_us <= promised);
  CHECK(few.task_us / all.task_us > 0.8 * promised);
  CHECK(contains(few.verdict.sentence.chinese, "48 个核中的 12 个"));

  CHECK(!contains(all.verdict.sentence.english, "It uses"));
  CHECK(!contains(run(1, 4).verdict.sentence.english, "It uses"));
}

TEST_CASE("More cores are not suggested where HBM is the limit already") {
  Rig rig({}, "910B2", {"hbm.gb_per_s=200"});
  const Judged result = judged(rig, kernels::queued_add(rig, {.blocks = 24, .tiles = 48}), 24);
  CHECK(result.task_us > 100);
  CHECK(!contains(result.verdict.sentence.english, "It uses"));
}

TEST_CASE("A launch's typical error is that of where its time goes, and no less than a short kernel's if it is one") {
  Rig rig;
  CHECK(judged(rig, kernels::scalar_sum(2000)).accuracy.kind == "scalar");
  CHECK(judged(rig, kernels::addition_chain(2000)).accuracy.kind == "vector");
  const report::Accuracy streamed = judged(rig, kernels::queued_add(rig, {.tiles = 64})).accuracy;
  const report::Accuracy brief = judged(rig, kernels::queued_add(rig, {.tiles = 2})).accuracy;
  CHECK(streamed.kind == "memory");
  CHECK(brief.kind == "memory");
  CHECK(brief.typical_error > streamed.typical_error);
  CHECK(contains(brief.sentence.english, "this short"));
}

TEST_CASE("A tiny kernel is bound by the latency of its launch") {
  Rig rig;
  const Judged result = judged(rig, GENERATE(kernels::addition_chain(1), kernels::Kernel([] {})));
  CHECK(result.bound == "latency");
  CHECK(contains(result.verdict.sentence.english, "launching"));
}

TEST_CASE("Pipes that take turns are bound by syncs, and letting them overlap gains time") {
  Rig rig;
  const kernels::Tiling tiling{.tiles = 16, .tile = 8192, .additions = 3};
  const Judged serial = judged(rig, kernels::serial_add(rig, tiling));
  CHECK(serial.bound == "syncs");
  CHECK(judged(rig, kernels::queued_add(rig, tiling)).task_us < 0.7 * serial.task_us);
}

TEST_CASE("Cores that keep meeting are bound by syncs") {
  Rig rig;
  CHECK(judged(rig, kernels::meeting(50), 8).bound == "syncs");
}

}  // namespace aivsim::test
