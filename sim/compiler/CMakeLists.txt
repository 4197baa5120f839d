# The plugin for the clang that compiles kernels. It takes LLVM's symbols from that process, and fits no other version.
find_program(AIVSIM_CLANG NAMES clang++ REQUIRED DOC "The clang++ that compiles kernels")
execute_process(COMMAND ${AIVSIM_CLANG} -print-resource-dir OUTPUT_VARIABLE resources OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "/([0-9]+)[0-9.]*$" ignored "${resources}")
set(version ${CMAKE_MATCH_1})
set(AIVSIM_CLANG_VERSION ${version} CACHE INTERNAL "")
file(REAL_PATH ${AIVSIM_CLANG} clang)
cmake_path(GET clang PARENT_PATH bin)
cmake_path(GET bin PARENT_PATH prefix)
if(version LESS 14)
  message(FATAL_ERROR "${AIVSIM_CLANG} is clang ${version}; name clang++ 14 or later in -DAIVSIM_CLANG=")
endif()
if(NOT EXISTS ${prefix}/include/clang/AST/ASTConsumer.h OR NOT EXISTS ${prefix}/include/llvm/IR/Module.h)
  message(FATAL_ERROR "${prefix}/include lacks clang's or LLVM's headers: apt install libclang-${version}-dev llvm-${version}-dev")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(aivsim_compiler MODULE ${sources})
set_target_properties(aivsim_compiler PROPERTIES
  OUTPUT_NAME aivsim_clang LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib> CXX_STANDARD 17
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(aivsim_compiler PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/isa/ascendc)
target_include_directories(aivsim_compiler SYSTEM PRIVATE ${prefix}/include)
# Its time goes into LLVM's own code. It has no sanitizer, since clang has none to offer it.
target_compile_options(aivsim_compiler PRIVATE -O0 -fno-rtti -fno-exceptions -Wall -Wextra
  -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> $<$<BOOL:${AIVSIM_WERROR}>:-Werror>)
target_compile_definitions(aivsim_compiler PRIVATE NDEBUG)
aivsim_check_includes(compiler isa)
