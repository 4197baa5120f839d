#include "sim/launch/code_digests.h"

#include <array>
#include <map>

#include "sim/common/escape.h"
#include "sim/common/files.h"
#include "sim/driver/build_record.h"
#include "sim/launch/messages.h"

namespace aivsim::launch {

std::string code_digests_json(const std::set<std::filesystem::path>& files, const std::filesystem::path& launch_file) {
  namespace fs = std::filesystem;
  const fs::path home = fs::weakly_canonical(fs::absolute(launch_file)).parent_path();
  const std::string generated = fs::weakly_canonical(Cache().folder()) / "aivsim-";
  std::map<std::string, std::string> members;
  for (const fs::path& file : files) {
    if (file.native().find("/include/aivsim/") != std::string::npos) continue;
    const std::string real = fs::weakly_canonical(fs::absolute(file));
    if (is_systems(real) || real.starts_with(generated)) continue;
    members[fs::path(real).lexically_proximate(home)] = digest_of(std::array{read_file(file)}).substr(0, 16);
  }
  std::vector<std::string> texts;
  texts.reserve(members.size());
  for (const auto& [name, digest] : members) texts.push_back(fmt::format("{}: \"{}\"", json_string(name), digest));
  return "{" + joined(texts) + "}";
}

}  // namespace aivsim::launch
