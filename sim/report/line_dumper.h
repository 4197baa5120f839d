// --dump: keeps what the calls on chosen lines read and write.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "models/events/value_watcher.h"
#include "sim/report/dump_request.h"
#include "sim/report/dumped_tensor.h"

namespace aivsim::report {

class LineDumper final : public models::ValueWatcher {
 public:
  /// With a `folder`, each tensor is saved there too. Throws InputError.
  LineDumper(const std::vector<std::string>& requests, std::filesystem::path folder, const models::GmSpace& gm);

  void on_launch_begin(const models::LaunchInfo& info) override;
  void on_new_buffer(models::Place place, const isa::Buffer& buffer) override;
  void before_values_move(models::Place place, const isa::Instruction& instruction, models::Memories memories) override;
  void after_values_move(models::Place place, const isa::Instruction& instruction, models::Memories memories) override;
  void on_scalar_value(models::Place place, const isa::Instruction& instruction, const void* value) override;

  /// The last launch's values. It also writes their files, and tells of any that it could not.
  std::string take_text();
  bool has_failed() const { return has_failed_; }
  /// A line for each request that has shown nothing, with the reason.
  std::vector<std::string> unmet_requests() const;

 private:
  struct Request : DumpRequest {
    bool has_shown = false;
    uint32_t lowest_block = UINT32_MAX;
    /// The lines of its file that move values.
    std::set<int> working_lines;
  };
  struct Operand {
    DumpedTensor values;
    std::optional<isa::Buffer> buffer;
  };
  struct Call {
    uint64_t order = 0;
    std::vector<Operand> operands;
    /// So that a high-level API's reads of its own results do not count as inputs.
    std::vector<bool> written_in_ub;
  };
  /// Block, round and site.
  using CallKey = std::tuple<uint32_t, uint32_t, isa::SiteId>;

  /// Null unless a request chooses it.
  Call* call_of(models::Place place, const isa::Instruction& instruction);
  const std::vector<Request*>& requests_at(isa::SiteId site);
  /// Null for a high-level API's scratch.
  DumpedTensor* tensor_of(Call& call, models::Place place, isa::SiteId site, isa::Access access);
  void keep(models::Place place, const isa::Instruction& instruction, models::Memories memories, bool writes);
  std::string call_text(const CallKey& key, Call& call);

  std::vector<Request> requests_;
  std::filesystem::path folder_;
  const models::GmSpace& gm_;
  std::map<isa::SiteId, std::vector<Request*>> by_site_;
  uint64_t launch_ = 0;
  std::string kernel_;
  std::vector<std::vector<isa::Buffer>> buffers_;
  std::map<CallKey, Call> calls_;
  uint64_t kept_bytes_ = 0;
  bool is_full_ = false;
  bool has_failed_ = false;
  std::set<std::string> file_names_;
};

}  // namespace aivsim::report
