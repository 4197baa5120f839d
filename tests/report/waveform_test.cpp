// The waveform, as GTKWave's own reader understands it.
#include "sim/report/waveform.h"

#include <sstream>

#include "sim/common/process.h"
#include "tests/report/reported.h"
#include "tests/support/catch.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

/// By a signal's full name: its values by the picosecond at which they begin.
struct Waves : std::map<std::string, std::map<int64_t, std::string>> {
  int64_t first_time = -1, last_time = 0;

  explicit Waves(const std::string& text) {
    std::istringstream words(text);
    std::vector<std::string> scopes{""};
    std::map<std::string, std::string> names;
    for (std::string word, kind, size, code, name; words >> word && word != "$enddefinitions";) {
      if (word == "$scope" && words >> kind >> name) scopes.push_back(scopes.back() + name + '.');
      if (word == "$upscope") scopes.pop_back();
      if (word == "$var" && words >> kind >> size >> code >> name) names[code] = scopes.back() + name;
    }
    for (std::string word, code; words >> word;) {
      if (word[0] == '#') last_time = std::stoll(word.substr(1));
      if (word[0] == '#' && first_time < 0) first_time = last_time;
      if (word[0] == '0' || word[0] == '1') (*this)[names.at(word.substr(1))][last_time] = word.substr(0, 1);
      if (word[0] == 's' && words >> code) (*this)[names.at(code)][last_time] = word.substr(1);
      if (word[0] == 'b' && words >> code)
        (*this)[names.at(code)][last_time] = std::to_string(std::stoll(word.substr(1), nullptr, 2));
    }
  }

  int64_t cycles_of(const std::string& signal, const std::string& value) const {
    int64_t picoseconds = 0;
    const auto& changes = at(signal);
    for (auto change = changes.begin(); change != changes.end(); ++change) {
      if (change->second == value)
        picoseconds += (std::next(change) != changes.end() ? std::next(change)->first : last_time) - change->first;
    }
    return std::llround(static_cast<double>(picoseconds) * 1800e-6);
  }
};

Waves waves_of(const Reported& reported) {
  reported.file("waves.vcd");
  REQUIRE(run_command({.words = {"vcd2fst", "waves.vcd", "waves.fst"}, .folder = reported.folder.path()}).status == 0);
  return Waves(run_command({.words = {"fst2vcd", "waves.fst"}, .folder = reported.folder.path()}).output);
}

constexpr int first_line = __LINE__;
void load_and_double(GmArray<float> x) {
  GlobalTensor<float> source;
  source.SetGlobalBuffer(x.data);
  const LocalTensor<float> tile(TPosition::VECCALC, 0, 4096);
  DataCopy(tile, source, 4096);
  SetFlag<HardEvent::MTE2_V>(EVENT_ID3);
  WaitFlag<HardEvent::MTE2_V>(EVENT_ID3);
  Add(tile, tile, tile, 4096);
}

}  // namespace

TEST_CASE("The waveform gives each pipe the cycles of the report, with its lines, its queue and the flags") {
  Rig rig;
  const auto x = rig.gm(std::vector<float>(4096));
  Reported reported(rig);
  const Waves waves = waves_of(reported.launch([&] { load_and_double(x); }, 2));
  const Json core = reported.json()["launches"][0]["cores"][1];
  for (const auto& [module, pipe] :
       std::map<std::string, std::string>{{"scalar", "S"}, {"mte2", "MTE2"}, {"vector", "V"}, {"mte3", "MTE3"}}) {
    CHECK(waves.cycles_of("chip.core_1." + module + ".state", "busy") == core["pipes"][pipe]["busy"].integer());
  }
  const int64_t waited = core["pipes"]["V"]["stalls"]["wait-flag"].integer();
  CHECK(waves.cycles_of("chip.core_1.vector.state", "wait-flag") == waited);
  CHECK(waves.cycles_of("chip.core_1.vector.line", std::to_string(first_line + 7)) == waited);
  CHECK(waves.cycles_of("chip.core_1.mte2.line", std::to_string(first_line + 5)) ==
        core["pipes"]["MTE2"]["busy"].integer());
  CHECK(waves.cycles_of("chip.core_1.vector.queued", "2") > waited / 2);
  CHECK(waves.cycles_of("chip.core_1.flags.mte2_v_3", "1") == 1);
  CHECK(waves.cycles_of("chip.core_1.block", "1") == core["cycles"].integer());
}

TEST_CASE("The waveform keeps to the window, in the time of the whole run") {
  Rig rig;
  const auto x = rig.gm(std::vector<float>(4096));
  Reported reported(rig, "launch=2,core=1,cycles=90..270");
  for (const char* name : {"first", "two words"}) reported.launch([&] { load_and_double(x); }, 2, name);
  const Waves waves = waves_of(reported);
  const double start_ps = 1e6 * reported.json()["launches"][0]["task_us"].number();
  CHECK(waves.first_time == Approx(start_ps + 50'000).margin(1000));
  CHECK(waves.last_time - waves.first_time == 100'000);
  CHECK(waves.cycles_of("chip.core_1.mte2.state", "busy") == 180);
  CHECK(waves.at("chip.kernel").begin()->second == R"(two\040words)");
  CHECK_FALSE(waves.contains("chip.core_0.mte2.state"));
}

}  // namespace aivsim::test
