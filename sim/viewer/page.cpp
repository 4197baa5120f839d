#include "sim/viewer/page.h"

#include <fmt/core.h>

#include <map>

#include "sim/report/json_writer.h"

namespace aivsim {

const std::map<std::string_view, std::string_view>& viewer_files();

namespace viewer {
namespace {

std::string replaced(std::string_view text, std::string_view mark, std::string_view by) {
  std::string result;
  for (size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark)) {
    result.append(text.substr(0, at)).append(by);
    text.remove_prefix(at + mark.size());
  }
  return result.append(text);
}

/// A module in a data URL has no folder, so it names its imports as the import map does.
std::string module_url(std::string_view name, std::string_view source) {
  const std::string script = fmt::format("{}//# sourceURL={}\n", replaced(source, "from \"./", "from \"aivsim/"), name);
  std::string url = "data:text/javascript;charset=utf-8,";
  for (const unsigned char byte : script) {
    if (byte < ' ' || byte > '~' || byte == '%' || byte == '#' || byte == '?') {
      url += fmt::format("%{:02X}", byte);
    } else {
      url += static_cast<char>(byte);
    }
  }
  return url;
}

std::string import_map() {
  report::JsonWriter json;
  json.object([&] {
    json.key("imports").object([&] {
      for (const auto& [name, source] : viewer_files()) {
        if (name.ends_with(".js")) json.member(fmt::format("aivsim/{}", name), module_url(name, source));
      }
    });
  });
  return json.text();
}

/// A later part overrides an earlier one.
std::string style_sheet() {
  std::string sheet;
  for (const char* part : {"colours", "base", "header", "timeline", "panels", "source", "core", "details", "narrow"}) {
    sheet += viewer_files().at(fmt::format("style/{}.css", part));
  }
  return sheet;
}

}  // namespace

std::string page_text(const PageContents& contents) {
  std::string page = replaced(viewer_files().at("index.html"), "/*STYLE*/", style_sheet());
  page = replaced(page, "/*MODULES*/", import_map());
  // Last, so that no mark is looked for in the user's text.
  return replaced(page, "/*DATA*/", page_data(contents));
}

}  // namespace viewer
}  // namespace aivsim
