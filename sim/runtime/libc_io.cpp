// The system answers a closed page with EFAULT, and raises no signal. So these stand in front of libc's functions, for
// the whole process. They have other names here, since libc's headers may define the real ones inline.
#include <dlfcn.h>
#include <sys/types.h>

#include <cerrno>

#include <sys/uio.h>
#include "sim/runtime/host_access.h"

struct _IO_FILE;  // NOLINT(bugprone-reserved-identifier): FILE, without the rest of stdio.h
extern "C" void clearerr(_IO_FILE* file) noexcept;

namespace aivsim::runtime {
namespace {

template <typename Buffer, typename... Rest>
ssize_t transfer(void* real, bool fills, int file, Buffer* buffer, size_t bytes, Rest... rest) {
  const auto call = reinterpret_cast<ssize_t (*)(int, Buffer*, size_t, Rest...)>(real);
  const ssize_t done = call(file, buffer, bytes, rest...);
  if (done >= 0 || errno != EFAULT) return done;
  admit_host_access(buffer, bytes, fills);
  return call(file, buffer, bytes, rest...);
}

template <typename Byte>
size_t transfer_items(void* real, bool fills, Byte* buffer, size_t size, size_t count, _IO_FILE* file) {
  const auto call = reinterpret_cast<size_t (*)(Byte*, size_t, size_t, _IO_FILE*)>(real);
  const size_t done = call(buffer, size, count, file);
  Byte* const rest = buffer + done * size;
  if (done == count || errno != EFAULT || !admit_host_access(rest, (count - done) * size, fills)) return done;
  clearerr(file);
  errno = 0;
  return done + call(rest, size, count - done, file);
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists of parameters
#define AIVSIM_BEFORE_LIBC(Result, name, parameters, how, ...) \
  Result before_##name parameters __asm__(#name);              \
  Result before_##name parameters {                            \
    static void* const real = ::dlsym(RTLD_NEXT, #name);       \
    return how(real, __VA_ARGS__);                             \
  }
// NOLINTEND(bugprone-macro-parentheses)

AIVSIM_BEFORE_LIBC(ssize_t, read, (int file, void* to, size_t bytes), transfer, true, file, to, bytes)
AIVSIM_BEFORE_LIBC(ssize_t, write, (int file, const void* from, size_t bytes), transfer, false, file, from, bytes)
AIVSIM_BEFORE_LIBC(ssize_t, pread, (int file, void* to, size_t bytes, off_t at), transfer, true, file, to, bytes, at)
AIVSIM_BEFORE_LIBC(ssize_t, pread64, (int file, void* to, size_t bytes, off_t at), transfer, true, file, to, bytes, at)
AIVSIM_BEFORE_LIBC(ssize_t, pwrite, (int file, const void* from, size_t bytes, off_t at), transfer, false, file, from,
                   bytes, at)
AIVSIM_BEFORE_LIBC(ssize_t, pwrite64, (int file, const void* from, size_t bytes, off_t at), transfer, false, file, from,
                   bytes, at)
AIVSIM_BEFORE_LIBC(size_t, fread, (char* to, size_t size, size_t count, _IO_FILE* file), transfer_items, true, to, size,
                   count, file)
AIVSIM_BEFORE_LIBC(size_t, fwrite, (const char* from, size_t size, size_t count, _IO_FILE* file), transfer_items, false,
                   from, size, count, file)

// What std::ofstream calls for a large block.
ssize_t before_writev(int file, const iovec* pieces, int count) __asm__("writev");
ssize_t before_writev(int file, const iovec* pieces, int count) {
  static const auto real = reinterpret_cast<decltype(&before_writev)>(::dlsym(RTLD_NEXT, "writev"));
  const ssize_t done = real(file, pieces, count);
  if (done >= 0 || errno != EFAULT || pieces == nullptr) return done;
  for (int i = 0; i < count; ++i) admit_host_access(pieces[i].iov_base, pieces[i].iov_len, false);
  return real(file, pieces, count);
}

}  // namespace aivsim::runtime
