#include "sim/driver/launch_by_name.h"

#include <fmt/core.h>

#include <set>
#include <sstream>

namespace aivsim {
namespace {

/// A number keeps its type. A pointer loses it, and a struct is passed by its address.
std::string type_for_host(const EntryParameter& parameter) {
  static const std::set<std::string> words_of_numbers{
      "const",   "std",     "::",       "bool",    "char",     "short",    "int",
      "long",    "signed",  "unsigned", "size_t",  "float",    "double",   "int8_t",
      "int16_t", "int32_t", "int64_t",  "uint8_t", "uint16_t", "uint32_t", "uint64_t"};
  std::istringstream words(parameter.type);
  for (std::string word; words >> word;) {
    if (!words_of_numbers.contains(word)) return "const void*";
  }
  return parameter.type;
}

std::string host_parameters(const KernelEntry& entry) {
  std::string list = "uint32_t blockDim, void* stream";
  for (size_t i = 0; i < entry.parameters.size(); ++i) {
    list += fmt::format(", {} argument{}", type_for_host(entry.parameters[i]), i);
  }
  return list;
}

}  // namespace

std::string call_by_name(const KernelEntry& entry) {
  std::string types;
  for (const EntryParameter& parameter : entry.parameters) types += (types.empty() ? "" : ", ") + parameter.type;
  return fmt::format(
      " extern \"C\" void aivsim_call_{0}(const ::aivsim::runtime::Argument* aivsim_arguments, ::size_t aivsim_count)"
      " {{ ::aivsim::runtime::EntryCall<{1}>::make(\"{0}\", {0}, aivsim_arguments, aivsim_count); }}",
      entry.name, types);
}

std::string launch_header(const std::string& kernel) {
  return fmt::format(R"(#pragma once
#include "acl/acl_base.h"
#include "aivsim/launch.h"

extern "C" void aivsim_call_{0}(const aivsim::runtime::Argument*, size_t);

template <typename... T>
uint32_t aclrtlaunch_{0}(aivsim::runtime::BlockCount blockDim, aclrtStream stream, T... arguments) {{
  return aivsim::runtime::launch_by_name(aivsim_call_{0}, blockDim, stream, arguments...);
}}
)",
                     kernel);
}

// It gets its name by a label, since the same source may include a header that declares that name otherwise. Without
// debug information it cannot be taken for the line of the launch.
std::string launch_function(const KernelEntry& entry) {
  std::string arguments;
  for (size_t i = 0; i < entry.parameters.size(); ++i) arguments += fmt::format(", argument{}", i);
  return fmt::format(
      " extern \"C\" __attribute__((nodebug, visibility(\"default\"))) uint32_t aivsim_launch_{0}({1})"
      " __asm__(\"aclrtlaunch_{0}\"); extern \"C\" uint32_t aivsim_launch_{0}({1}) {{ return"
      " ::aivsim::runtime::launch_by_name(aivsim_call_{0}, {{blockDim, {{\"\", 0}}}}, stream{2}); }}",
      entry.name, host_parameters(entry), arguments);
}

std::string launch_function_header(const KernelEntry& entry) {
  return fmt::format(R"(#pragma once
#include "acl/acl_base.h"

#ifndef ACLRT_LAUNCH_KERNEL
#define ACLRT_LAUNCH_KERNEL(kernel) aclrtlaunch_##kernel
#endif

extern "C" uint32_t aclrtlaunch_{}({});
)",
                     entry.name, host_parameters(entry));
}

}  // namespace aivsim
