// The flags that build systems give to g++ or to the vendor's compiler, as `aivsim cc` takes them.
#pragma once

#include "sim/driver/toolchain.h"

namespace aivsim::cli {

struct CompilerFlags {
  CompileRequest request;
  /// Objects, libraries and the linker's flags, in their order.
  Words link_inputs;
  bool shared = false;
  /// The product is a static library.
  bool archive = false;

  /// -MD, and -MF and -MT with it.
  bool wants_depfile = false;
  std::string depfile;
  std::string depfile_target;
  /// Where each kernel's aclrtlaunch_NAME.h is to be written.
  std::filesystem::path launch_headers;
  /// It stands in for the toolkit's compiler, and so has a compiler's defaults.
  bool as_bisheng = false;
  bool asks_version = false;
  /// Those that it does not know, and that might have changed what the device does.
  Words ignored;

  /// Returns the words that it leaves: sources, and the options of `aivsim cc --help`. Throws InputError.
  Words take(const Words& words);
};

}  // namespace aivsim::cli
