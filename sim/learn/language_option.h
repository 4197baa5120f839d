#pragma once

#include "sim/command/subcommand.h"
#include "sim/common/language.h"

namespace aivsim::learn {

/// Sets `language` as the locale says, and declares --lang to change it.
void declare_language(command::Syntax& syntax, Language& language);

}  // namespace aivsim::learn
