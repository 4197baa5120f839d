#include "tests/launch/twice.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"

using namespace aivsim;
using namespace aivsim::test;

namespace {

using Lines = std::vector<std::string>;

class SweepFolder : public Workspace {
 public:
  SweepFolder() { write("my launch.toml", TwiceLaunch{.z = "expect_formula = '2 * x'\nsave = 'z.npy'"}.text()); }

  CommandResult sweep(std::vector<std::string> options) const {
    options.insert(options.begin(), {"sweep", "my launch.toml", "--json", "sweep.json", "-j", "2"});
    return aivsim(options);
  }

  /// With aivsim in PATH.
  CommandResult shell(const std::string& script) const {
    return run({"bash", "-c", "PATH=$0:$PATH; " + script, aivsim_executable().parent_path()});
  }

  Json results() const { return Json::parse(read("sweep.json")); }

  /// "VALUE STATUS CODES" for each point.
  Lines verdicts(const std::string& name) const {
    Lines lines;
    for (const Json& point : results()["points"].items()) {
      lines.push_back(point["params"][name].dump() + " " + point["status"].text());
      for (const Json& code : point["codes"].items()) lines.back() += " " + code.text();
    }
    return lines;
  }
};

}  // namespace

TEST_CASE("A sweep rejects what overflows, ranks the rest, and gives a command that reproduces a point") {
  const SweepFolder folder;
  const CommandResult sweep = folder.sweep(
      {"--vary", "tile=16384,64,4096", "--param", "n=65536", "--chip", "910B4", "--csv", "s.csv", "--html", "s.html"});
  CAPTURE(sweep.errors);
  REQUIRE(sweep.status == 0);
  CHECK(folder.verdicts("tile") == Lines{"4096 ok", "64 ok", "16384 error ub-overflow"});
  CHECK(folder.results()["best"]["params"]["tile"].integer() == 4096);
  CHECK(contains(sweep.output, "The fastest is tile=4096"));
  CHECK(contains(folder.read("s.csv"), "\n4096,ok,1,"));
  CHECK(contains(folder.read("s.html"), "Time against tile"));
  CHECK_FALSE(folder.has("z.npy"));

  const Json best = folder.results()["points"][0];
  CHECK(best["ub_bytes"].integer() == 65536);
  REQUIRE(folder.shell(best["command"].text() + " --json run.json").status == 0);
  CHECK(Json::parse(folder.read("run.json"))["launches"][0]["task_us"].number() == best["task_us"].number());
}

TEST_CASE("A point that is wrong, crashes, spins, is killed or cannot start ends only itself") {
  const SweepFolder folder;
  CHECK(folder.sweep({"--vary", "fault=1,4,5,6,300,0", "--max-cycles", "100000"}).status == 0);
  CHECK(folder.verdicts("fault") ==
        Lines{"0 ok", "1 wrong", "4 error crash", "5 error limit", "6 error crash", "300 not-run"});
  CHECK(folder.results()["points"][1]["message"].text() == "z[500] is 1500, expected 1000");
  CHECK(contains(folder.results()["points"][5]["message"].text(), "300 does not fit in uint8"));
}

TEST_CASE("A point that hangs is stopped, and a sweep without an ok point exits 1") {
  const SweepFolder folder;
  CHECK(folder.sweep({"--vary", "fault=7", "--timeout", "0.5"}).status == 1);
  CHECK(folder.verdicts("fault") == Lines{"7 error limit"});
}

TEST_CASE("Points share a worker, and one that ends the worker ends only itself") {
  SweepFolder folder;
  std::filesystem::create_directory(folder.path() / "tmp");
  folder.environment["TMPDIR"] = folder.path() / "tmp";
  folder.write("my launch.toml", TwiceLaunch{.top = "reference = ['sh', 'ref.sh']"}.text());
  // The reference command's parent is the point, and the point's is its worker.
  folder.write("ref.sh", R"sh(worker=$(cut -d' ' -f4 /proc/$PPID/stat); echo $worker >> "$WORKERS"
    grep -q 128 params.json || exit 0; kill -KILL $worker; exec sleep 600)sh");
  folder.environment["WORKERS"] = folder.write("workers", "");
  CHECK(folder.shell("aivsim sweep 'my launch.toml' --vary tile=32,64,128,256 -j 1 --json sweep.json").status == 0);
  CHECK(folder.verdicts("tile") == Lines{"256 ok", "64 ok", "32 ok", "128 error crash"});
  CHECK(folder.shell("uniq -c workers | awk '{print $1}'").output == "3\n1\n");
  CHECK(std::filesystem::is_empty(folder.path() / "tmp"));
}

TEST_CASE("A point meets nothing that an earlier one left, and gets the sweep's macros and folders") {
  const SweepFolder folder;
  std::filesystem::create_directory(folder.path() / "headers");
  folder.write("headers/step.h", "constexpr int step = STEP;\n");
  folder.write("k.cpp", R"(#include "kernel_operator.h"
    #include "step.h"
    __gm__ int32_t calls = 0;
    __global__ __aicore__ void k(GM_ADDR z) { *reinterpret_cast<__gm__ int32_t*>(z) = calls += step; })");
  folder.write("k.toml",
               "sources = ['k.cpp']\nparams = { a = 0 }\n"
               "arg = [{ name = 'z', dtype = 'int32', shape = [1], output = true, expect_formula = '7' }]");
  const CommandResult sweep =
      folder.shell("aivsim sweep k.toml --vary a=1..3 -DSTEP=7 -Iheaders -j 1 --json sweep.json");
  CAPTURE(sweep.output, sweep.errors);
  CHECK(folder.verdicts("a") == Lines{"1 ok", "2 ok", "3 ok"});
}

TEST_CASE("An interrupt keeps the points that are finished") {
  const SweepFolder folder;
  // The second point interrupts the sweep from its reference command.
  folder.write("launch.toml", TwiceLaunch{.top = "reference = ['sh', 'ref.sh']"}.text());
  folder.write("ref.sh", R"(grep -q 128 params.json || exit 0; kill -TERM "$SWEEP"; exec sleep 600)");
  const CommandResult sweep =
      folder.shell("SWEEP=$$ exec aivsim sweep launch.toml --vary tile=64,128,256 -j 1 --json sweep.json");
  CHECK(sweep.status == 128 + 15);
  CHECK(folder.verdicts("tile") == Lines{"64 ok", "128 not-run", "256 not-run"});
  CHECK(contains(sweep.output, "interrupted after 1 point"));
}

TEST_CASE("A sweep of the awkward sizes names the smallest that fails") {
  const SweepFolder folder;
  // A shard keeps the test short: it tries 1, and a few sizes spread over the rest.
  const CommandResult sweep = folder.sweep({"--edges", "n", "--param", "fault=2", "--shard", "1/7"});
  CHECK(sweep.status == 1);
  CHECK(contains(sweep.output, "The smallest size that fails is n=1: no core wrote"));
  CHECK(folder.results()["smallest_failing"]["params"]["n"].integer() == 1);
  CHECK(folder.results()["points"].size() > 3);
  for (const Json& point : folder.results()["points"].items()) {
    CHECK(point["status"].text() == (point["params"]["n"].integer() % 4 == 0 ? "ok" : "error"));
  }
}

TEST_CASE("Shards that GNU parallel runs merge into the whole sweep") {
  if (!find_program("parallel")) {
    WARN("GNU parallel is not installed");
    return;
  }
  SweepFolder folder;
  folder.environment["PARALLEL_HOME"] = folder.path();
  const CommandResult sweep = folder.shell(
      "parallel -q -j2 aivsim sweep 'my launch.toml' --vary tile=8,16384,256 --shard {}/2 --json {}.json ::: 1 2; "
      "aivsim sweep --merge 1.json 2.json --json sweep.json");
  CAPTURE(sweep.errors);
  REQUIRE(sweep.status == 0);
  CHECK(folder.verdicts("tile") == Lines{"256 ok", "8 ok", "16384 error ub-overflow"});
}

TEST_CASE("Shards that ran on different chip files do not merge") {
  const SweepFolder folder;
  const CommandResult merged = folder.shell(R"(for i in 1 2; do
    printf 'schema = 1\nbase = "910B2"\nclock_mhz = %s000' $i > chip.toml
    aivsim sweep 'my launch.toml' --vary tile=8,16 --chip chip.toml --shard $i/2 --json $i.json
  done; aivsim sweep --merge 1.json 2.json)");
  CHECK(contains(merged.errors, "2.json: it is not a shard of the same sweep"));
}

TEST_CASE("Shards whose headers differed do not merge, and a swept real reaches the kernel as one") {
  const SweepFolder folder;
  folder.write("k.cpp",
               "#include \"kernel_operator.h\"\n#include \"extra.h\"\nstatic_assert(1 / A > 0);\n__global__ __aicore__ "
               "void k() {}");
  folder.write("k.toml", "sources = ['k.cpp']\ndefines.A = 'a'\nparams = { a = 1, b = 0 }");
  const CommandResult merged = folder.shell(R"(for i in 1 2; do
    echo "// $i" > extra.h
    aivsim sweep k.toml --vary a=2.0 --vary b=1,2 --shard $i/2 --json $i.json || exit 9
  done; aivsim sweep --merge 1.json 2.json)");
  CHECK(merged.status == 2);
  CHECK(contains(merged.errors, "2.json: it ran other code than the shards before it: extra.h differs"));
}

TEST_CASE("An accepted finding leaves a point ok, unless it ended the launch") {
  const SweepFolder folder;
  folder.write("my launch.toml", TwiceLaunch{.top = "allow = ['unwritten-output@twice.asc']", .z = ""}.text());
  folder.sweep({"--vary", "fault=2,4", "--param", "n=1001", "--allow", "crash"});
  CHECK(folder.verdicts("fault") == Lines{"2 ok", "4 wrong"});
}

TEST_CASE("Sizes are problems of their own, and tiles are ranked within each") {
  const SweepFolder folder;
  const CommandResult sweep = folder.sweep({"--vary", "n=1e3,20000", "--vary", "tile=8,256"});
  CHECK(contains(sweep.output, "For n=1000, the fastest is tile=256"));
  CHECK(folder.results()["points"][2]["rank"].integer() == 1);
  CHECK(folder.results()["best"]["params"]["tile"].integer() == 256);
}

TEST_CASE("A sweep that could not run for any value exits 2 with the cause") {
  const SweepFolder folder;
  const auto refusal = [&](const std::vector<std::string>& options) {
    const CommandResult sweep = folder.sweep(options);
    CHECK(sweep.status == 2);
    CHECK_FALSE(folder.has("sweep.json"));
    return sweep.errors;
  };
  CHECK(contains(refusal({}), "needs --vary"));
  CHECK(contains(refusal({"--vary", "tiel=1"}), "did you mean `tile`?"));
  CHECK(contains(refusal({"--vary", "n=1", "--edges", "n"}), "`n` is varied already"));
  CHECK(contains(refusal({"--vary", "n=1", "--csv", "my launch.toml"}), "would overwrite the input"));
  folder.write("notes.txt", "mine");
  CHECK(contains(refusal({"--vary", "n=1", "--html", "notes.txt"}), "would overwrite a file that is not"));
  folder.write("my launch.toml", TwiceLaunch{.x = "file = 'gone.npy'"}.text());
  CHECK(contains(refusal({"--vary", "tile=8,16"}), "my launch.toml:9: cannot read gone.npy"));
}

TEST_CASE("Points that run at once compile once for each set of defines") {
  SweepFolder folder;
  folder.write("empty.cpp", "#include \"kernel_operator.h\"\n__global__ __aicore__ void empty() { (void)MODE; }");
  folder.write("my launch.toml", "sources = ['empty.cpp']\ndefines.MODE = 'mode'\nparams = { mode = 0, n = 0 }");
  const std::string compiler = find_program("clang++") ? "clang++" : "g++";
  const auto counting = folder.write(
      "counting", "#!/bin/sh\ncase \"$*\" in *.ii\\ *) echo >> \"$0.log\";; esac\nexec " + compiler + " \"$@\"\n");
  std::filesystem::permissions(counting, std::filesystem::perms::owner_all);
  folder.environment["AIVSIM_CXX"] = counting;
  CHECK(folder.sweep({"--vary", "mode=1,2", "--vary", "n=1,2"}).status == 0);
  CHECK(folder.read("counting.log") == "\n\n");
}
