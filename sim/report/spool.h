// Text that grows with the run, kept in a nameless temporary file so that memory does not.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace aivsim::report {

class Spool {
 public:
  explicit Spool(size_t most_in_memory = size_t{1} << 20) : most_in_memory_(most_in_memory) {}
  ~Spool();
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;

  /// Where the temporary folder has no room, the text stays in memory.
  void append(std::string_view text);
  bool empty() const { return filed_bytes_ == 0 && recent_.empty(); }
  size_t bytes_in_memory() const { return recent_.size(); }

  /// Writes the text between `head` and `tail`, whole or not at all. Throws InputError.
  void write(const std::filesystem::path& path, std::string_view head, std::string_view tail) const;

 private:
  size_t most_in_memory_;
  int file_ = -1;
  size_t filed_bytes_ = 0;
  std::string recent_;
};

}  // namespace aivsim::report
