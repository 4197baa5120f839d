// The linker's --wrap sends a program's main and its ways of exiting here.
#include <cxxabi.h>

#include "sim/runtime/program.h"

extern "C" {

int __real_main(int count, char** arguments, char** environment);
[[noreturn]] void __real_exit(int status);
[[noreturn]] void __real__Exit(int status);
[[noreturn]] void __real_quick_exit(int status);

int __wrap_main(int count, char** arguments, char** environment) {
  try {
    return __real_main(count, arguments, environment);
  } catch (const __cxxabiv1::__forced_unwind&) {
    aivsim::runtime::end_with_last_thread();
    throw;
  }
}

void __wrap_exit(int status) {
  aivsim::runtime::check_exit_is_on_host();
  __real_exit(status);
}
void __wrap__Exit(int status) { __real__Exit(aivsim::runtime::end_program(status)); }
void __wrap__exit(int status) { __real__Exit(aivsim::runtime::end_program(status)); }
void __wrap_quick_exit(int status) { __real_quick_exit(aivsim::runtime::end_program(status)); }
}

// Before the program's own static constructors, which may already launch.
__attribute__((constructor(101))) static void begin() { aivsim::runtime::begin_program(); }

// gdb runs this script when it loads the program. The 4 marks Python text, and the first line is its name.
asm(R"(
.pushsection .debug_gdb_scripts, "MS", %progbits, 1
.byte 4
.ascii "aivsim-tensors\n"
.incbin "sim/runtime/start/gdb_tensors.py"
.byte 0
.popsection
)");
