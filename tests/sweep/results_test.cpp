#include "sim/sweep/formats.h"
#include "sim/sweep/problems.h"
#include "sim/sweep/ranking.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/refusal.h"

using namespace aivsim;
using namespace aivsim::sweep;
using test::contains;

namespace {

/// Tiles of 1000, 2000 and so on, which take 40 bytes of UB for each element. A time of 0 stands for an overflow.
Results results_with(const std::vector<double>& times) {
  Results results{.launch_file = "l.toml", .chip = "910B2", .l2 = "cold", .names = {"tile"}, .fingerprint = "f"};
  for (const double time : times) {
    const size_t index = results.points.size();
    Point point{index, {static_cast<int64_t>(1000 * (index + 1))}, Status::ok, {}, time, 40000 * (index + 1), 8};
    if (time == 0) point = {index, point.values, Status::error, {"ub-overflow"}};
    results.points.push_back(point);
  }
  rank(results.points);
  return results;
}

std::pair<std::string, Results> shard_of(Results whole, size_t index, size_t count) {
  std::erase_if(whole.points, [&](const Point& point) { return point.index % count != index - 1; });
  whole.shard = {index, count};
  const std::string name = std::to_string(index) + ".json";
  return {name, parse_results(json_of(whole), name)};
}

}  // namespace

TEST_CASE("Times within the model's error of a rank's fastest share that rank, and ties do not chain") {
  const Results results = results_with({10.8, 0, 10.4, 10, 20});
  std::vector<std::string> ranks;
  ranks.reserve(results.points.size());
  for (const Point& point : results.points) ranks.push_back(results.settings_of(point) + " " + rank_text(point));
  CHECK(ranks == std::vector<std::string>{"tile=4000 =1", "tile=3000 =1", "tile=1000 3", "tile=5000 4", "tile=2000 "});
  CHECK(contains(table_of(results), "It ties with 1 other"));
}

TEST_CASE("Points of two kinds tie within their typical error, and points of one kind within half of it") {
  const auto second_rank = [](double time, const char* kind) {
    Results results = results_with({10, time});
    for (Point& point : results.points) point.typical_error = 0.2;
    results.points[0].kind = "scalar";
    results.points[1].kind = kind;
    return rank_text(merge({shard_of(results, 1, 2), shard_of(results, 2, 2)}).points[1]);
  };
  CHECK(second_rank(10.9, "scalar") == "=1");
  CHECK(second_rank(11.1, "scalar") == "2");
  CHECK(second_rank(11.9, "memory") == "=1");
  CHECK(second_rank(12.1, "memory") == "2");
}

TEST_CASE("A parameter that changes nothing is pointed out") {
  Results results = results_with({5, 5});
  CHECK_FALSE(contains(table_of(results), "changes neither"));
  results.points[1].ub_bytes = results.points[0].ub_bytes;
  CHECK(contains(table_of(results), "`tile` changes neither time nor UB"));
  // Nearby sizes often take the same time.
  results.problem_names = {"tile"};
  CHECK_FALSE(contains(table_of(results), "changes neither"));
}

TEST_CASE("Without an ok point there is no best") {
  CHECK(test::Json::parse(json_of(results_with({0, 0})))["best"].is_null());
  CHECK(contains(page_of(results_with({0})), "No point is ok."));
}

TEST_CASE("The page marks the tile at which UB is full") {
  CHECK(contains(page_of(results_with({9, 8, 7, 6, 0})), "UB is full near 4915.2"));
}

TEST_CASE("The page draws no limit that does not follow from the points") {
  const std::string over = page_of(results_with({0, 0})), between = page_of(results_with({9, 0}));
  CHECK(contains(over, "UB overflows at 1000, 2000"));
  CHECK(contains(between, "UB holds 1000, and overflows at 2000"));
  Results bent = results_with({9, 8, 7, 6, 0});
  bent.points[0].ub_bytes += 999;
  for (const std::string& page : {over, between, page_of(bent)}) CHECK_FALSE(contains(page, "V156"));
  CHECK(contains(page_of(results_with({9, 8, 7, 6, 0})), "V156"));
}

TEST_CASE("Points are ranked within their problem, and the tiling that does best over all is named") {
  Results results{.names = {"n", "tile"}, .problem_names = {"n"}};
  for (const double time : {2.0, 2.2, 4.0, 300.0, 110.0, 100.0}) {
    const auto index = static_cast<int64_t>(results.points.size());
    results.points.push_back({.index = results.points.size(),
                              .values = {index / 3, index % 3},
                              .status = Status::ok,
                              .task_us = time,
                              .problem = index < 3 ? "small" : "large"});
  }
  rank(results.points);
  const std::string text = table_of(results);
  CHECK(contains(text, "For n=0, the fastest is tile=0, at 2.00"));
  CHECK(contains(text, "For n=1, the fastest is tile=2, at 100.00"));
  CHECK(contains(text, "The best over all problems is tile=1: 10.0% slower"));
  CHECK(contains(text, " 200.0%"));
  const test::Json json = test::Json::parse(json_of(results));
  CHECK(json["best"]["params"]["tile"].integer() == 1);
  CHECK(json["problems"][1]["best"]["params"]["tile"].integer() == 2);
  CHECK(json["points"][3]["rank"].integer() == 1);
  CHECK(contains(page_of(results), "总体最优的切分是 tile=1"));
  CHECK(contains(page_of(results), "<figcaption>n=1</figcaption>"));
  CHECK(json_of(merge({shard_of(results, 2, 2), shard_of(results, 1, 2)})) == json_of(results));
}

TEST_CASE("A parameter chooses the problem if it changes shapes or types, also for a point that is refused") {
  std::vector<std::string> problems{"a", "a", "b", "", "b"};
  const std::vector<Combination> values{{1.0, 1.0}, {1.0, 2.0}, {2.0, 1.0}, {2.0, 0.5}, {2.0, 2.0}};
  CHECK(settle_problems({"n", "tile"}, values, problems) == std::vector<std::string>{"n"});
  CHECK(problems[3] == "b");
}

TEST_CASE("A sweep of the edges fails with any size that is not ok or declined, and if it is incomplete") {
  Results results = results_with({5, 6});
  results.edges = true;
  CHECK(exit_status_of(results) == 0);
  CHECK(exit_status_of(merge({shard_of(results, 1, 2)})) == 1);
  for (const Status status : {Status::wrong, Status::error, Status::not_run}) {
    results.points[1].status = status;
    CHECK(exit_status_of(results) == 1);
  }
  results.points[1].declined = true;
  CHECK(exit_status_of(results) == 0);
}

TEST_CASE("Results that do not tell problems or code open whole") {
  const Results results = merge({{"old.json", parse_results(R"({"schema": 1, "launch": "l.toml", "chip": "910B2",
    "l2": "cold", "varied": ["tile"], "edges": false, "fingerprint": "f", "shard": {"index": 1, "count": 1},
    "tie_margin": 0.05, "notes": ["Incomplete: the sweep was interrupted after 1 point."], "points": [{"params":
    {"tile": 8}, "status": "ok", "codes": [], "task_us": 2.5, "ub_bytes": 64, "block_dim": 1, "rank": 1,
    "compared": true, "message": "", "command": "aivsim run", "index": 0}], "best": {"params": {"tile": 8}}})",
                                                            "")}});
  CHECK(contains(table_of(results), "The fastest is tile=8, at 2.50"));
  CHECK(contains(page_of(results), "扫描在完成 1 个点后被中断"));
}

TEST_CASE("Users' text stays text in the page, the CSV and the JSON") {
  Results results = results_with({5, 0});
  results.launch_file = results.points[0].command = "<script>'a\".toml";
  results.points[1].values = {std::string("=1+<script>,\"")};
  results.points[1].message = "<script>\xFF";
  CHECK_FALSE(contains(page_of(results), "<script>"));
  CHECK(contains(csv_of(results), "\n\"'=1+<script>,\"\"\",error,"));
  CHECK(test::Json::parse(json_of(results))["points"][1]["params"]["tile"].text() == "=1+<script>,\"");
}

TEST_CASE("Shards merge into the whole sweep, in any order") {
  const Results whole = results_with({12, 10.1, 10, 30, 0});
  CHECK(json_of(merge({shard_of(whole, 3, 3), shard_of(whole, 1, 3), shard_of(whole, 2, 3)})) == json_of(whole));
}

TEST_CASE("A missing shard is named, and a repeated, foreign or damaged one is refused") {
  const Results whole = results_with({12, 10, 30});
  Results other = whole;
  other.fingerprint = "g";
  const auto first = shard_of(whole, 1, 3);
  CHECK(contains(table_of(merge({first, shard_of(whole, 3, 3)})), "of 3 shards, these are missing: 2."));
  CHECK(contains(test::refusal_of([&] { merge({first, first}); }), "it holds shard 1, as 1.json does"));
  CHECK(contains(test::refusal_of([&] { merge({first, shard_of(other, 2, 3)}); }), "2.json: it is not a shard of"));
  CHECK(
      contains(test::refusal_of([&] { parse_results(json_of(whole).substr(0, 300), "s.json"); }), "s.json: not valid"));
  CHECK(contains(test::refusal_of([] { parse_results(R"({"schema": 1})", "s.json"); }), "\"points\" is missing"));
}
