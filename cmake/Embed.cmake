# Script behind aivsim_embed: writes OUTPUT, which defines FUNCTION over the files below FOLDER.
file(GLOB_RECURSE files RELATIVE ${FOLDER} ${FOLDER}/*)
set(entries "")
foreach(file IN LISTS files)
  file(READ ${FOLDER}/${file} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${file}\"sv, \"${escaped}\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <map>
#include <string_view>

namespace aivsim {
const std::map<std::string_view, std::string_view>& ${FUNCTION}() {
  using namespace std::string_view_literals;
  static const auto* const files = new std::map<std::string_view, std::string_view>{
${entries}  };
  return *files;
}
}  // namespace aivsim
")
