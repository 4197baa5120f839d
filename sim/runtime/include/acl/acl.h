// The host's interface to the device: the part of ACL that kernel programs use.
#pragma once

#include "acl/acl_base.h"
#include "acl/acl_op.h"
#include "acl/acl_rt.h"
