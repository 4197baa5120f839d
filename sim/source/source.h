// The user's source, as reports quote it.
#pragma once

#include <string>
#include <vector>

#include "isa/buffer.h"
#include "isa/site.h"

namespace aivsim {

struct SourceLine {
  std::string file;
  int line = 0;

  auto operator<=>(const SourceLine&) const = default;
};

/// Also for a site that has only addresses, as after a crash. Line 0 if nothing is known.
SourceLine line_of(isa::SiteId site);

/// The lines in the user's code through which a site was reached, innermost first.
std::vector<SourceLine> callers_of(isa::SiteId site);

/// A file's lines as valid UTF-8, without BOM and line ends. Empty if it cannot be read.
const std::vector<std::string>& lines_of_file(const std::string& file);
/// Makes `lines_of_file` give the file as it is now. What it returned before stays valid.
void read_again(const std::string& file);

/// What the source calls a buffer, e.g. "xQueue[1]"; else its address.
std::string buffer_name(const isa::Buffer& buffer);

/// The source text of a call's tensor, e.g. "xGm[at]": its argument at `operand`, or the object of GetValue and
/// SetValue. Empty where the text does not tell.
std::string tensor_text(isa::SiteId site, unsigned operand);

}  // namespace aivsim
