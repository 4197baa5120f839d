find_package(CLI11 REQUIRED)
aivsim_tool_part(cli)

add_executable(aivsim_command main.cpp)
set_target_properties(aivsim_command PROPERTIES
  OUTPUT_NAME aivsim RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin> INSTALL_RPATH $ORIGIN/../lib)
target_compile_definitions(aivsim_command PRIVATE AIVSIM_VERSION="${PROJECT_VERSION}")
# Parsing runs once, so optimising it only lengthens the build.
target_compile_options(aivsim_command PRIVATE -O0)
# Subcommands register themselves, so nothing refers to their objects.
target_link_libraries(aivsim_command PRIVATE
  -Wl,--whole-archive $<TARGET_FILE:aivsim_tool> -Wl,--no-whole-archive aivsim_tool CLI11::CLI11)
add_dependencies(aivsim_command aivsim_start)
