#include "sim/runtime/forks.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <bit>
#include "sim/runtime/packed.h"

namespace aivsim {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceLine, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FindingPlace, source, callers, block, core, pipe, label, access, api)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RelatedLine, source, label)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Saving, cycles, old_us, new_us, is_bound)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, code, message, count, at, other, related, notes, help, suggested_lines,
                                   fix_sync, flag, follows, saving)

namespace runtime {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ForkChannel::Sent, launches, cut_off, refused, findings)

ForkChannel::ForkChannel()
    : first_process_(::getpid()), file_(::memfd_create("aivsim-forks", MFD_CLOEXEC | MFD_ALLOW_SEALING)) {
  ::fcntl(file_, F_SETFL, O_APPEND);
}

bool ForkChannel::in_fork() const { return ::getpid() != first_process_; }

// Each message is its size and its bytes, in one write, so that those of several processes do not mix.
bool ForkChannel::send(const Sent& news) {
  std::vector<uint8_t> message = pack(news);
  const auto size = std::bit_cast<std::array<uint8_t, sizeof(size_t)>>(message.size());
  message.insert(message.begin(), size.begin(), size.end());
  // A program that closes all its files may have given the number to one of its own, which has no seals.
  return ::fcntl(file_, F_GET_SEALS) == 0 && ::write(file_, message.data(), message.size()) == std::ssize(message);
}

ForkChannel::Sent ForkChannel::receive() {
  Sent all;
  if (::fcntl(file_, F_ADD_SEALS, F_SEAL_GROW) != 0) return all;
  size_t size = 0;
  for (off_t at = 0; ::pread(file_, &size, sizeof size, at) == sizeof size;
       at += static_cast<off_t>(sizeof size + size)) {
    std::vector<uint8_t> message(size);
    if (::pread(file_, message.data(), size, at + static_cast<off_t>(sizeof size)) != std::ssize(message)) break;
    Sent news = unpack<Sent>(message);
    all.launches += news.launches;
    all.cut_off = all.cut_off || news.cut_off;
    all.refused = all.refused || news.refused;
    std::ranges::move(news.findings, std::back_inserter(all.findings));
  }
  return all;
}

}  // namespace runtime
}  // namespace aivsim
