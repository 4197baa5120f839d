// A kernel that is ready to launch, whether it came from sources or from an operator project.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "isa/port.h"
#include "sim/launch/device_memory.h"
#include "sim/launch/operand.h"
#include "sim/launch/source_entries.h"
#include "sim/project/loader/operator_project.h"
#include "sim/source/source.h"

namespace aivsim::launch {

struct EntryTable;

using Attributes = std::map<std::string, project::AttributeValue>;
/// As in a CompileRequest.
using ReplacedFiles = std::map<std::filesystem::path, std::string>;

struct Kernel {
  std::string name;
  SourceLine entry;
  isa::LaunchSettings settings;
  /// Once the operands have their addresses: allocates what else the kernel needs, and returns the call.
  /// Unset if there is nothing to launch.
  std::function<std::function<void()>(const std::vector<Operand>&, DeviceMemory&, isa::LaunchSettings&)> bind;

  /// The sources and all headers that went into it.
  std::set<std::filesystem::path> files_read;
  Attributes attributes;
  /// For the launch in the JSON report: `"key": value`.
  std::vector<std::string> json_members;
  /// What a project's host code printed, and warnings about it.
  std::string log;
  /// Lines to print before the launch, after the log.
  std::string preface;
};

struct LoadedEntry {
  /// Stays loaded for the process's life.
  const EntryTable& table;
  Product product;
};

/// Compiles the sources with a way to call `entry`. `place` is a file and a line. Throws InputError.
LoadedEntry load_entry(CompileRequest request, const SourceEntry& entry, const std::string& template_arguments,
                       const std::string& place);

/// Finds the entry, compiles it, and checks the arguments against its signature. Throws InputError.
Kernel kernel_from_sources(const LaunchFile& file, const ReplacedFiles& replaced_files);

/// Runs the project's host code, which also settles the operands' shapes and initial values. Throws InputError.
Kernel kernel_from_project(const LaunchFile& file, const ReplacedFiles& replaced_files, std::vector<Operand>& operands);
/// The same with a project that is loaded already.
Kernel kernel_from_project(const LaunchFile& file, const std::shared_ptr<const project::OperatorProject>& loaded,
                           std::vector<Operand>& operands);

}  // namespace aivsim::launch
