// What the generated aclnn functions of `aivsim exec --project` call.
#pragma once

#include "aclnn/acl_meta.h"

namespace aivsim::aclnn {

struct InstalledProject {
  const char* folder;
  /// Each list ends with a null.
  const char* const* defines;
  const char* const* include_folders;
};

/// `declaration` is the caller's own, and `arguments` has the address of each parameter before these last two.
aclnnStatus get_workspace_size(const InstalledProject& project, const char* name, const char* declaration,
                               const void* const* arguments, uint64_t* workspace_size, aclOpExecutor** executor);

aclnnStatus launch(const char* name, void* workspace, uint64_t workspace_size, aclOpExecutor* executor,
                   aclrtStream stream);

}  // namespace aivsim::aclnn
