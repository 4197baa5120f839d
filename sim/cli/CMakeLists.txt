find_package(CLI11 REQUIRED)
aivsim_part(cli IN tool COLD USES exec launch command driver host_runtime common models isa LIBRARIES CLI11::CLI11)
target_compile_definitions(aivsim_cli PRIVATE AIVSIM_VERSION="${PROJECT_VERSION}")

add_executable(aivsim_executable main.cpp)
set_target_properties(aivsim_executable PROPERTIES
  OUTPUT_NAME aivsim RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin> INSTALL_RPATH $ORIGIN/../lib)
# Subcommands register themselves, so nothing refers to their objects.
target_link_libraries(aivsim_executable PRIVATE
  -Wl,--whole-archive $<TARGET_FILE:aivsim_tool> -Wl,--no-whole-archive aivsim_tool)
add_dependencies(aivsim_executable aivsim_start aivsim_compiler aivsim_python aivsim_aclnn_library)
