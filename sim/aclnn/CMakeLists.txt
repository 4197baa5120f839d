aivsim_part(aclnn IN tool COLD USES project driver host_runtime source common checker models isa)
aivsim_public_headers(include)
# With debug information, a finding would stand at a line in here and not at the user's call.
target_compile_options(aivsim_aclnn PRIVATE -g0)

# What the generated libcust_opapi.so calls. It tiles and compiles in the user's process, as launch files do in ours.
add_library(aivsim_aclnn_library SHARED ${PROJECT_BINARY_DIR}/empty.cpp)
set_target_properties(aivsim_aclnn_library PROPERTIES
  OUTPUT_NAME aivsim_aclnn LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib> INSTALL_RPATH $ORIGIN)
target_link_libraries(aivsim_aclnn_library PRIVATE aivsim_settings aivsim_project aivsim_driver aivsim_aclnn aivsim_runtime)
target_link_options(aivsim_aclnn_library PRIVATE -Wl,-Bsymbolic)
