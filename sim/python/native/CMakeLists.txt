file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(aivsim_python SHARED ${sources})
aivsim_check_includes(python launch project driver host_runtime report checker source common models isa)
target_link_libraries(aivsim_python PRIVATE aivsim_tool)
target_include_directories(aivsim_python PRIVATE ../stand_ins/torch_npu/backend)
target_compile_options(aivsim_python PRIVATE $<$<CONFIG:Release>:-O1>)
# With the old kind of run path, the interpreter's own counts too. A conda environment then gets its libstdc++ and its
# libcrypto, and not the system's older ones, which would keep torch and ssl from loading later.
target_link_options(aivsim_python PRIVATE -Wl,--exclude-libs,ALL -Wl,--disable-new-dtags)
# It lies in the package, which is below the prefix, or in a wheel above it.
set_target_properties(aivsim_python PROPERTIES CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/${package_folder}/aivsim>
  INSTALL_RPATH "$ORIGIN/prefix/lib;$ORIGIN/../../..")
install(TARGETS aivsim_python LIBRARY DESTINATION ${package_folder}/aivsim)
