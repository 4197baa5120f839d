// REG_OP declares an operator to the graph compiler. A launch needs only its OpDef, so this keeps nothing.
#pragma once

#include "graph/tensor.h"

namespace aivsim::project {

struct GraphPrototype {
  constexpr GraphPrototype aivsim_next() const { return *this; }
};

}  // namespace aivsim::project

#define REG_OP(name) [[maybe_unused]] constexpr auto aivsim_prototype_##name = ::aivsim::project::GraphPrototype()
#define INPUT(...) aivsim_next()
#define OPTIONAL_INPUT(...) aivsim_next()
#define DYNAMIC_INPUT(...) aivsim_next()
#define OUTPUT(...) aivsim_next()
#define DYNAMIC_OUTPUT(...) aivsim_next()
#define ATTR(...) aivsim_next()
#define REQUIRED_ATTR(...) aivsim_next()
#define DATATYPE(...) aivsim_next()
#define OP_END_FACTORY_REG(name) aivsim_next();
