// Keeps docs/api.md true to the headers.
#include <algorithm>
#include <array>
#include <iterator>
#include <set>
#include <sstream>

#include "sim/source/tokens.h"
#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/workspace.h"

namespace {

using aivsim::test::Workspace;
using Names = std::set<std::string>;

std::string manual() { return aivsim::read_file(aivsim::test::source_dir() / "docs/api.md"); }

Names quoted_names(const std::string& text) {
  Names names;
  std::istringstream stream(text);
  for (std::string plain, name; std::getline(stream, plain, '`') && std::getline(stream, name, '`');) {
    names.insert(name);
  }
  return names;
}

/// The names in each table row below a heading.
std::vector<Names> rows_under(const std::string& heading) {
  std::vector<Names> rows;
  std::istringstream stream(manual());
  bool inside = false;
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with("## ")) inside = line.substr(3) == heading;
    if (inside && line.starts_with('|')) rows.push_back(quoted_names(line));
  }
  return rows;
}

std::vector<Names> rows_that_run() {
  std::vector<Names> rows = rows_under("Supported");
  for (const Names& row : rows_under("Approximate")) rows.push_back(row);
  return rows;
}

Names merged(std::vector<Names> rows) {
  Names all;
  for (Names& row : rows) all.merge(row);
  return all;
}

std::string instance_of(const std::string& name) {
  const std::map<std::string, std::string> arguments{{"GlobalTensor", "<float>"},
                                                     {"LocalTensor", "<float>"},
                                                     {"TensorDesc", "<float>"},
                                                     {"TQue", "<TPosition::VECIN, 1>"},
                                                     {"TQueBind", "<TPosition::VECIN, TPosition::VECOUT, 1>"},
                                                     {"TBufPool", "<TPosition::VECCALC>"},
                                                     {"TBuf", "<>"},
                                                     {"LocalMemAllocator", "<>"}};
  return arguments.contains(name) ? name + arguments.at(name) : name;
}

/// Compiles only if every name exists. A name with a dot is a member of the classes in its row.
std::string naming_each_of(const std::vector<Names>& rows) {
  std::ostringstream text;
  text << "#include \"kernel_operator.h\"\n#include \"c_api/asc_simd.h\"\nusing namespace AscendC;\nnamespace all {\n";
  for (const Names& row : rows) {
    for (const std::string& name : row) {
      if (name.starts_with('.')) continue;
      text << "namespace n" << text.tellp() << " {\n#ifndef " << name.substr(0, name.find(':')) << "\nusing ::" << name
           << ";\n#endif\n";
      if (row.begin()->starts_with('.')) {
        text << "using Base = " << instance_of(name) << ";\nstruct Members : Base {\n";
        for (const std::string& member : row) {
          if (member.starts_with('.')) text << "using Base::" << member.substr(1) << ";\n";
        }
        text << "};\n";
      }
      text << "}\n";
    }
  }
  text << "}\nint main() {}\n";
  return text.str();
}

/// The functions directly in namespace AscendC.
Names declared_functions() {
  const Workspace folder;
  const std::string text = aivsim::run_command({.words = {"clang++", "-std=c++17", "-E", "-P", "-x", "c++", "-I",
                                                          aivsim::test::build_dir() / "include/aivsim",
                                                          folder.write("all.asc", "#include \"kernel_operator.h\"")}})
                               .output;
  const aivsim::Tokens tokens(text);
  Names names;
  for (size_t open = 2; open < tokens.size(); ++open) {
    if (!tokens.is(open, "{") || !tokens.is(open - 1, "AscendC")) continue;
    for (size_t at = open + 1; at < tokens.partner(open); at = tokens.after(at)) {
      const bool follows_a_type = tokens[at - 1].is_word() || tokens[at - 1].is_one_of({">", "*", "&"});
      if (follows_a_type && std::isupper(tokens[at].text.front()) != 0 && tokens.is(at + 1, "(")) {
        names.emplace(tokens[at].text);
      }
    }
  }
  return names;
}

Names missing_from(const Names& present, const Names& wanted) {
  Names missing;
  std::ranges::set_difference(wanted, present, std::inserter(missing, missing.end()));
  return missing;
}

}  // namespace

TEST_CASE("Every name that the manual calls supported exists") {
  const Workspace folder;
  REQUIRE(merged(rows_that_run()).size() > 400);
  folder.write("names.asc", naming_each_of(rows_that_run()));
  const auto result = folder.aivsim({"cc", "names.asc", "-o", "names"});
  INFO(result.errors);
  CHECK(result.status == 0);
}

TEST_CASE("The manual mentions every function of AscendC") {
  const Names declared = declared_functions();
  REQUIRE(declared.contains("DataCopyPad"));
  CHECK(missing_from(quoted_names(manual()), declared) == Names{});
}

TEST_CASE("Every name that the manual calls unsupported is refused, all in one message") {
  const Names refused = merged(rows_under("Not supported"));
  REQUIRE(refused.contains("Mmad"));
  CHECK(missing_from(merged(rows_that_run()), refused) == refused);
  std::string source = "#include \"kernel_operator.h\"\nusing namespace AscendC;\n";
  for (const std::string& name : refused) {
    source += std::string("__aicore__ void use_").append(name).append("(LocalTensor<half> x) { (void)");
    source += name + "(x); }\n";
  }
  const Workspace folder;
  folder.write("refused.asc", source);
  const auto result = folder.aivsim({"run", "refused.asc"});
  INFO(result.errors);
  CHECK(result.status == 2);
  Names unexplained = refused;
  std::erase_if(unexplained, [&](const std::string& name) {
    return std::ranges::any_of(std::array{name + " belongs to", name + " is ", "A2 has no " + name + '\n'},
                               [&](const std::string& words) { return aivsim::test::contains(result.errors, words); });
  });
  CHECK(unexplained == Names{});
}

TEST_CASE("The names that published kernels use most are supported") {
  std::istringstream census(
      "TPipe GlobalTensor .SetGlobalBuffer LocalTensor .InitBuffer GetBlockIdx .AllocTensor .FreeTensor TQue .DeQue "
      ".EnQue TBuf .Get DataCopy DataCopyPad Cast .GetValue GetBlockNum .SetValue Duplicate PipeBarrier Muls Add Adds "
      "Mul .ReinterpretCast Sub SetFlag WaitFlag .FetchEventID Div GetTPipePtr Select Abs Mins Exp GetUserWorkspace "
      "ReduceSum SyncAll Compare SetAtomicNone ShiftRight Gather SetAtomicAdd TQueBind Maxs .GetPhyAddr "
      "DataCacheCleanAndInvalid Sqrt CompareScalar ReduceMax .GetWithOffset Ln CreateVecIndex .GetSize Max And "
      "TransDataTo5HD .AllocEventID ArithProgression GatherMask InitGlobalMemory .ReleaseEventID Floor PairReduceSum "
      "ShiftLeft ToFloat printf BlockReduceSum Compares Copy SetSysWorkspace Sort Axpy Brcb MrgSort MulAddDst "
      "Reciprocal min Ceil Extract InitOutput Min Not ResetMask SetDeqScale SetMaskNorm SetVectorMask Sort32 "
      ".GetDataPtr .SetSize BroadCast Cos ListTensorDesc Log Or Sin Trunc WholeReduceMax WholeReduceSum abs sqrt "
      ".Destroy .GetDesc Atan Concat DataCopyUB2GMImpl GetScalarBitcodeValue OOMCheckAddrRange PopStackBuffer "
      "ReduceMin SetMaskCount Sigmoid Sign Silu Sum TensorDesc ascendc_assert .HasTensorInQue .Reset "
      "InitSocState LocalMemAllocator QuePosition half bfloat16_t int4b_t max Std::min Std::max TOTAL_UB_SIZE ASSERT "
      "pipe_barrier set_flag wait_flag dcci block_idx block_num g_coreType");
  const Names used{std::istream_iterator<std::string>(census), {}};
  CHECK(missing_from(merged(rows_that_run()), used) == Names{});
}
