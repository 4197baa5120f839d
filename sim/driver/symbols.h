// Keeps the device code of one kernel file apart from another's, as the vendor's build does.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/driver/rewriter.h"

namespace aivsim {

struct ObjectFile {
  std::filesystem::path path;
  std::filesystem::path source;
  Half half = Half::both;
  bool has_device_code = false;
};

/// Renames, in objects with device code, what another object defines too; else two classes named Kernel would silently
/// share their members. Changed objects are written to `folder`. Returns the objects to link. Throws InputError
/// if a third source uses a name that two define.
std::vector<std::string> keep_device_symbols_apart(std::vector<ObjectFile> files, const std::filesystem::path& folder);

/// The same for an object that another linker will join with others: it keeps using its own inline functions and
/// constants, under names with this suffix, and still offers them under their true names. Throws InputError.
void bind_to_own_copies(const std::filesystem::path& object, const std::string& suffix);

/// Text that makes a device half instantiate the template entries that only its host half launches.
std::string instantiations_for(const std::filesystem::path& host_object, const Tokens& device);

}  // namespace aivsim
