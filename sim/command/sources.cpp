#include "sim/command/sources.h"

#include <fmt/core.h>

#include "isa/input_error.h"
#include "sim/common/progress.h"

namespace aivsim::command {
namespace {

bool is_source_name(const std::filesystem::path& path) {
  static const std::set<std::string> extensions{".asc", ".cpp", ".cc", ".cxx", ".cce"};
  std::string extension = path.extension();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extensions.contains(extension);
}

void check_sources(const std::vector<std::filesystem::path>& sources) {
  std::error_code ignored;
  std::set<std::filesystem::path> seen;
  for (const std::filesystem::path& source : sources) {
    if (std::filesystem::is_directory(source, ignored)) {
      throw InputError(
          fmt::format("{0} is a folder: name its sources, or for an operator project start with 'aivsim init {0}'",
                      source.string()));
    }
    if (!is_source_name(source)) {
      throw InputError(fmt::format("{} is not a source (.asc, .cpp, .cc){}", source.string(),
                                   seen.empty() ? "" : "; a program's own arguments come after --"));
    }
    if (!seen.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(source), ignored)).second) {
      throw InputError(fmt::format("{} is named twice", source.string()));
    }
  }
}

}  // namespace

Product build_checked(const CompileRequest& request, const std::vector<Output>& outputs) {
  check_sources(request.sources);
  check_outputs(outputs, request.sources);
  Product product = [&] {
    const ProgressLine progress([] { return "compiling"; });
    return build(request);
  }();
  check_outputs(outputs, {product.files_read.begin(), product.files_read.end()});
  fmt::print(stderr, "{}", product.warnings);
  return product;
}

}  // namespace aivsim::command
