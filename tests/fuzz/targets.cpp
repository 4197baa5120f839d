#include "tests/fuzz/targets.h"

#include <algorithm>
#include <sstream>

#include "isa/input_error.h"
#include "kernel_operator.h"
#include "models/chip.h"
#include "sim/common/files.h"
#include "sim/driver/entries.h"
#include "sim/driver/launches.h"
#include "sim/driver/rewriter.h"
#include "sim/launch/launch_file.h"
#include "sim/launch/npy.h"

namespace aivsim::test {
namespace {

void promise(bool kept, const std::string& what) {
  if (!kept) throw std::logic_error("not true: " + what);
}

/// A refusal must name the file.
bool is_accepted(const std::string& file, const std::function<void()>& parse) {
  try {
    parse();
    return true;
  } catch (const InputError& error) {
    promise(std::string_view(error.what()).find(file) != std::string::npos, file + " is named in " + error.what());
    return false;
  }
}

void use_every_pipe(float* array) {
  using namespace AscendC;
  GlobalTensor<float> gm;
  gm.SetGlobalBuffer(array + 128 * GetBlockIdx());
  const LocalTensor<float> ub(TPosition::VECCALC, 0, 64);
  DataCopy(ub, gm, 64);
  PipeBarrier<PIPE_ALL>();
  Adds(ub, ub, gm.GetValue(64), 64);
  PipeBarrier<PIPE_ALL>();
  DataCopy(gm, ub, 64);
}

}  // namespace

bool fuzz_rewriter(std::string_view input) {
  const Tokens tokens(input);
  const auto lines = [](std::string_view text) { return std::count(text.begin(), text.end(), '\n'); };
  for (const Half half : {Half::both, Half::device, Half::host}) {
    // A device half gets its mark on a last line of its own.
    promise(lines(rewrite(tokens, {half, {"k"}})) == lines(input) + (half == Half::device ? 1 : 0),
            "rewriting keeps the number of lines");
  }
  return find_entries(input).size() + find_launches(tokens).size() > 0;
}

bool fuzz_npy(std::string_view input) {
  std::istringstream stream{std::string(input)};
  std::optional<launch::Tensor> tensor;
  if (!is_accepted("x.npy", [&] { tensor = launch::read_npy(stream, "x.npy"); })) return false;
  std::istringstream written(launch::npy_bytes(*tensor));
  const launch::Tensor again = launch::read_npy(written, "written.npy");
  const bool widened = tensor->type.kind == launch::ElementType::Kind::bfloat;
  promise(again.shape == tensor->shape && (widened || again.bytes == tensor->bytes),
          "a tensor is read back as it was written");
  return true;
}

bool fuzz_launch_file(std::string_view input) {
  static const TemporaryFolder folder;
  if (std::filesystem::create_directory(folder.path() / "include")) {
    for (const char* name : {"scale.cpp", "ref.py", "x.bin"}) write_file(folder.path() / name, "1234");
  }
  return is_accepted("launch.toml", [&] { launch::parse_launch_file(input, folder.path() / "launch.toml"); });
}

bool fuzz_chip_file(std::string_view input) {
  static const TemporaryFolder folder;
  const std::filesystem::path file = folder.path() / "chip.toml";
  write_file(file, input);
  models::ChipParameters parameters;
  if (!is_accepted("chip.toml", [&] { parameters = models::load_chip(file); })) return false;

  models::Chip& chip = models::Chip::instance();
  chip.configure(parameters, {.max_cycles = uint64_t{1} << 50});
  chip.gm().release_all();
  auto* const array = reinterpret_cast<float*>(chip.gm().allocate(1024));
  promise(array != nullptr, "the chip has GM");
  std::fill_n(array, 256, 1.0F);
  const models::LaunchResult result = chip.launch({.settings = {.block_dim = 2}}, [&] { use_every_pipe(array); }, {});
  promise(result.completed && array[0] == 2 && array[191] == 2, "a kernel is right on any chip that is accepted");
  promise(result.task_us > 0 && result.task_us < 1e18, "its time is finite");
  return true;
}

}  // namespace aivsim::test
