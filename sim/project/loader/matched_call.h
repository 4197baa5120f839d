// A call, checked against its operator's definition.
#pragma once

#include "sim/project/loader/definition.h"

namespace aivsim::project {

struct MatchedCall {
  const Definition& definition;
  const OperatorCall& call;
  /// For each slot, its tensors as indices into the call's.
  std::vector<std::vector<size_t>> members;
  size_t column = 0;
  /// In the definition's order, each in the form that suits its declared type.
  std::vector<AttributeValue> attributes;
};

/// Throws InputError.
MatchedCall match_call(const Definition& definition, const OperatorCall& call);

}  // namespace aivsim::project
