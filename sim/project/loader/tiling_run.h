// Calls an operator's InferShape, TilingParse and tiling function, in the framework's order.
#pragma once

#include "sim/project/loader/matched_call.h"

namespace aivsim::project {

struct TilingResult {
  /// For each of the call's tensors.
  std::vector<std::vector<int64_t>> shapes;
  bool nothing_to_launch = false;
  std::vector<uint8_t> bytes;
  /// The argument of the last GetTilingData<T>, or empty.
  std::string struct_name;
  uint64_t key = 0;
  uint32_t block_dim = 0;
  uint64_t workspace_bytes = 0;
  bool need_atomic = false;
  /// Where the workspace's size is set; line 0 if it is not.
  std::string workspace_file;
  int workspace_line = 0;
};

/// Runs the user's code in this process, which must have op_host loaded. Throws InputError.
TilingResult run_tiling(const MatchedCall& matched);

}  // namespace aivsim::project
