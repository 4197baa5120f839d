#include "models/chip_parameters.h"

#include <sstream>

#include "sim/common/files.h"
#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/refusal.h"

namespace aivsim::test {
namespace {

models::ChipParameters chip_from(const std::string& text) {
  const TemporaryFolder folder;
  write_file(folder.path() / "my chip.toml", text);
  return models::load_chip(folder.path() / "my chip.toml");
}

TEST_CASE("The built-in chips have their documented cores, clocks and L2") {
  const auto [name, cores, mhz, l2_mib] =
      GENERATE(table<std::string, uint32_t, uint32_t, uint32_t>({{"910B1", 48, 1850, 192},
                                                                 {"910B2", 48, 1800, 192},
                                                                 {"910B2C", 48, 1800, 192},
                                                                 {"910B3", 40, 1800, 192},
                                                                 {"910B4", 40, 1650, 96}}));
  const auto chip = models::load_chip(name);
  CHECK(std::tuple(chip.name, chip.base, chip.cores, chip.clock_mhz, chip.l2_mib) ==
        std::tuple(name, name, cores, mhz, l2_mib));
  for (const auto& cost : chip.vector.costs) CHECK(cost.latency * cost.repeat[0] * cost.repeat[1] > 0);
}

TEST_CASE("A chip may be spelt as the vendor spells it, also as a base") {
  for (const std::string name : {"Ascend910B3", "910b3", "ascend910b3", "Ascend 910B3", "ASCEND_910B3"}) {
    CHECK(models::load_chip(name).name == "910B3");
    CHECK(chip_from("base = '" + name + "'").base == "910B3");
  }
  CHECK(refusal_of([] { models::load_chip("Ascend910B"); }).ends_with("910B3, 910B4"));
}

TEST_CASE("The first release's keys for loads and stores move their successors by as much") {
  const auto usual = models::load_chip("910B2").scalar;
  const auto old =
      chip_from("schema = 1\nbase = '910B2'\n[scalar]\nload = 22\nnext_load = 7\nstore = { value = 5 }").scalar;
  CHECK(std::tuple(old.load_latency, old.code.load_issue, old.store_issue) ==
        std::tuple(usual.load_latency, usual.code.load_issue, usual.store_issue));
  CHECK(models::load_chip("910B2", {"scalar.load=32"}).scalar.load_latency == usual.load_latency + 10);
  CHECK(models::load_chip("910B2", {"scalar.next_load=1"}).scalar.code.load_issue == 1);
}

TEST_CASE("Every built-in parameter says what kind it is and where it comes from") {
  for (const auto& file : std::filesystem::directory_iterator(source_dir() / "models/chips")) {
    std::istringstream lines(read_file(file.path()));
    for (std::string line; std::getline(lines, line);) {
      if (line.empty() || line[0] == '#' || line[0] == '[' || line.starts_with("schema") || line.starts_with("base ="))
        continue;
      CAPTURE(file.path(), line);
      CHECK(line.find(", kind = \"") < line.find(", source = \""));
      CHECK(line.ends_with("\" }"));
    }
  }
}

TEST_CASE("A chip file of schema 1 overrides its base, with a BOM and CRLF too") {
  const auto chip = chip_from(
      "\xEF\xBB\xBFschema = 1\r\nbase = \"910B4\" # 我的芯片\r\nclock_mhz = 1500\r\n"
      "[l2]\r\nmib = { value = 168, kind = \"documented\", source = \"B4-1\" }\r\n"
      "[vector.gather]\r\nrepeat = [30, 15]\r\n");
  CHECK(std::tuple(chip.base, chip.cores, chip.clock_mhz, chip.l2_mib) == std::tuple("910B4", 40U, 1500U, 168U));
  CHECK(chip.vector.costs[static_cast<size_t>(isa::CostClass::gather)].repeat[1] == 15);
}

TEST_CASE("A bad chip file is refused with its line and the key") {
  const auto [text, words] = GENERATE(table<std::string, std::string>({
      {"base = '910B2'\nclock = 5", "my chip.toml:2: unknown chip parameter `clock`"},
      {"base = '910B2'\n[hbm]\nlatancy = 5", ":3: unknown chip parameter `hbm.latancy`; `hbm` has channels"},
      {"base = '910B2'\ncores = 49", ":2: `cores` must be a whole number from 1 to 48"},
      {"base = '910B2'\nhbm.gb_per_s = nan", "`hbm.gb_per_s` must be a number"},
      {"base = '910B2'\ncores = { value = 4, kind = 'dreamt' }", "`cores.kind` is wrong"},
      {"schema = 2\nbase = '910B2'", ":1: this version reads only chip files with schema = 1"},
      {"schema = '1'\nbase = '910B2'", ":1: schema must be a whole number, without quotes"},
      {"base = '950'", "base must be one of 910B1"},
      {"cores = 4", "needs a base"},
      {"base = '910B2'\ncores =", "my chip.toml:2: "},
  }));
  const std::string refusal = refusal_of([&contents = text] { chip_from(contents); });
  CAPTURE(refusal);
  CHECK(refusal.find(words) != std::string::npos);
}

TEST_CASE("An override changes one parameter, and refuses what no chip could be") {
  CHECK(models::load_chip("910B2", {"clock_mhz=1650", "hbm.write_cost=1.25"}).hbm.write_cost == 1.25);
  for (const std::string setting : {"clock_mhz=0", "clock_mhz=fast", "cores=1.5", "cores", "base=\"910B4\"", "l2=3"}) {
    CHECK(refusal_of([&] { models::load_chip("910B2", {setting}); }).starts_with("--set " + setting + ": "));
  }
}

}  // namespace
}  // namespace aivsim::test
