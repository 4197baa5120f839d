// ACL's helpers for element types.
#include "acl/acl.h"
#include "aivsim/types.h"

float aclFloat16ToFloat(aclFloat16 value) { return aivsim::isa::half_to_float(value); }
aclFloat16 aclFloatToFloat16(float value) { return aivsim::isa::float_to_half(value); }

size_t aclDataTypeSize(aclDataType dataType) {
  switch (dataType) {
    case ACL_INT8:
    case ACL_UINT8:
    case ACL_BOOL:
      return 1;
    case ACL_FLOAT16:
    case ACL_BF16:
    case ACL_INT16:
    case ACL_UINT16:
      return 2;
    case ACL_FLOAT:
    case ACL_INT32:
    case ACL_UINT32:
      return 4;
    case ACL_DOUBLE:
    case ACL_INT64:
    case ACL_UINT64:
    case ACL_COMPLEX64:
      return 8;
    case ACL_COMPLEX128:
      return 16;
    default:
      return 0;
  }
}
