#include "isa/frame/block_locals.h"

#include <algorithm>
#include <vector>

#include "isa/frame/block_state.h"

namespace aivsim::frame {

struct BlockLocals {
  std::vector<char> bytes;
};

namespace {

struct Section {
  char* begin;
  std::vector<char> initial;
};

std::vector<Section>& loaded_sections() {
  static std::vector<Section> sections;
  return sections;
}

BlockPlace place_of_running_block;
/// Whose values the variables hold now.
std::weak_ptr<BlockLocals> resident_locals;

void swap_in(std::shared_ptr<BlockLocals>& locals) {
  const auto leaving = resident_locals.lock();
  if (leaving != nullptr && leaving == locals) return;
  if (leaving != nullptr) {
    leaving->bytes.clear();
    for (const Section& section : loaded_sections()) {
      leaving->bytes.insert(leaving->bytes.end(), section.begin, section.begin + section.initial.size());
    }
  }
  const bool starting = locals == nullptr;
  if (starting) locals = std::make_shared<BlockLocals>();
  size_t offset = 0;
  for (const Section& section : loaded_sections()) {
    std::copy_n(starting ? section.initial.data() : locals->bytes.data() + offset, section.initial.size(),
                section.begin);
    offset += section.initial.size();
  }
  resident_locals = locals;
}

}  // namespace

BlockLocalSection::BlockLocalSection(char* begin, char* end) : begin_(begin) {
  auto& sections = loaded_sections();
  if (begin != end && std::ranges::count(sections, begin, &Section::begin) == 0)
    sections.push_back({begin, {begin, end}});
}

BlockLocalSection::~BlockLocalSection() {
  std::erase_if(loaded_sections(), [&](const Section& section) { return section.begin == begin_; });
}

const BlockPlace& running_block() { return place_of_running_block; }

}  // namespace aivsim::frame

void aivsim::isa::resume_block(Port& port) {
  frame::place_of_running_block = {port.block_index, port.launch.block_dim};
  if (!frame::loaded_sections().empty()) frame::swap_in(frame::block_state(port).locals);
}
