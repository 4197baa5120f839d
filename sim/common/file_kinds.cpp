#include "sim/common/file_kinds.h"

#include <algorithm>
#include <array>
#include <fstream>

namespace aivsim {
namespace {

using Head = std::string_view;

bool has(Head head, std::string_view part) { return head.find(part) != Head::npos; }
Head first_line(Head head) { return head.substr(0, head.find('\n')); }
bool is_elf(Head head) { return head.starts_with("\177ELF"); }
bool is_npy(Head head) { return head.starts_with("\x93NUMPY"); }
bool is_table(Head head) { return has(first_line(head), ",") && head.find('\0') == Head::npos; }

/// Also after another tool has indented it, or sorted its keys.
bool is_json_with(Head head, std::string_view key) { return head.starts_with('{') && has(head, key); }

struct KindRow {
  OutputKind kind;
  const char* description;
  /// The usual one.
  std::string_view extension;
  bool (*matches)(Head);
};

constexpr std::array<KindRow, 12> kind_rows{{
    {OutputKind::json_report, "a JSON report of aivsim", ".json",
     [](Head head) {
       return is_json_with(head, "\"clock_mhz\"") && has(head, "\"auto_sync\"") && !has(head, "\"fingerprint\"");
     }},
    {OutputKind::sweep_json, "the JSON of a sweep", ".json",
     [](Head head) { return is_json_with(head, "\"fingerprint\"") && has(head, "\"edges\""); }},
    {OutputKind::html, "a page of aivsim", ".html",
     [](Head head) {
       return head.starts_with('<') && (has(head, "<title>aivsim") || has(head, "<title>Sweep of ") ||
                                        has(head, R"(name="generator" content="aivsim)"));
     }},
    {OutputKind::trace, "a trace of aivsim", ".json",
     [](Head head) { return is_json_with(head, "\"otherData\"") && has(head, "\"chip\""); }},
    {OutputKind::csv, "the table of a sweep", ".csv", [](Head head) { return has(first_line(head), ",task_us,"); }},
    {OutputKind::profiler_csv, "a table", ".csv", is_table},
    {OutputKind::vcd, "a waveform", ".vcd",
     [](Head head) { return head.starts_with('$') && (has(head, "$timescale") || has(head, "$date")); }},
    {OutputKind::npy, "a NumPy array", ".npy", is_npy},
    {OutputKind::raw_data, "raw data", ".bin", [](Head) { return false; }},
    {OutputKind::patch, "a patch", ".patch", [](Head head) { return head.starts_with("--- "); }},
    {OutputKind::program, "a program", ".o", is_elf},
    {OutputKind::depfile, "a list of dependencies", ".d", [](Head head) { return first_line(head).ends_with(": \\"); }},
}};

const KindRow& row_of(OutputKind kind) { return *std::ranges::find(kind_rows, kind, &KindRow::kind); }

bool has_extension(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions) {
  std::string own = path.extension();
  std::ranges::transform(own, own.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return std::ranges::find(extensions, own) != extensions.end();
}

/// Any bytes can be raw data, so only a name or a signature speaks against it.
bool is_other_than_data(const std::filesystem::path& path, Head head) {
  if (has_extension(path,
                    {".toml", ".py", ".sh", ".cmake", ".md", ".txt", ".json", ".html", ".csv", ".yaml", ".yml"})) {
    return true;
  }
  return path.filename() == "Makefile" || head.starts_with("#!/") || std::ranges::any_of(kind_rows, [&](auto& row) {
           return row.kind != OutputKind::profiler_csv && row.matches(head);
         });
}

}  // namespace

bool is_source_code(const std::filesystem::path& path) {
  return has_extension(path,
                       {".asc", ".c", ".cc", ".cce", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl"});
}

bool is_of_another_kind(const std::filesystem::path& path, OutputKind kind) {
  std::string start(64 << 10, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file) return true;
  start.resize(file.read(start.data(), std::ssize(start)).gcount());
  if (start.empty()) return has_extension(path, {".toml", ".py"});
  if (kind == OutputKind::raw_data) return is_other_than_data(path, start);

  Head head = start;
  if (head.starts_with("\xEF\xBB\xBF")) head.remove_prefix(3);
  head.remove_prefix(std::min(head.find_first_not_of(" \t\r\n"), head.size()));
  const KindRow& row = row_of(kind);
  if (row.matches(head)) return false;
  // What has the right name and no form of its own, such as a placeholder, is not plainly anything else.
  const bool has_form = head.find_first_of("{[<") == 0 || is_table(head) || head.find('\0') != Head::npos;
  return !has_extension(path, {row.extension}) || (has_form && head.find_first_not_of("{}[] \r\n") != Head::npos);
}

const char* description_of(OutputKind kind) { return row_of(kind).description; }

}  // namespace aivsim
