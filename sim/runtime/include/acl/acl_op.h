// ACL's offline models and its calls of single operators by name. aivsim runs neither; aclnn programs that grew out of
// the samples for them still make an aclopAttr.
#pragma once

#include "acl/acl_base.h"

// NOLINTBEGIN(modernize-*)
#ifdef __cplusplus
extern "C" {
#endif

typedef struct aclopAttr aclopAttr;
typedef enum aclopEngineType { ACL_ENGINE_SYS, ACL_ENGINE_AICORE, ACL_ENGINE_VECTOR } aclopEngineType;
typedef enum aclopCompileType { ACL_COMPILE_SYS, ACL_COMPILE_UNREGISTERED } aclopCompileType;

aclopAttr* aclopCreateAttr(void);
void aclopDestroyAttr(const aclopAttr* attr);

/// Each ends the program with a message.
aclError aclopSetModelDir(const char* modelDir);
aclError aclopExecuteV2(const char* opType, ...);
aclError aclopCompileAndExecute(const char* opType, ...);
aclError aclopCompileAndExecuteV2(const char* opType, ...);
aclError aclmdlLoadFromFile(const char* modelPath, uint32_t* modelId);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*)
