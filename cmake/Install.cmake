# What `cmake --install`, CPack, find_package and FetchContent get. Each part installs its own public headers.
# The command finds lib/ and include/ beside its bin/, so these names are fixed and the prefix can move.
include(CMakePackageConfigHelpers)
include(${CMAKE_CURRENT_LIST_DIR}/AddExecutable.cmake)

add_executable(aivsim::aivsim ALIAS aivsim_executable)
add_library(aivsim::runtime ALIAS aivsim_start)
set_target_properties(aivsim_executable PROPERTIES EXPORT_NAME aivsim)
set_target_properties(aivsim_start PROPERTIES EXPORT_NAME runtime)
# The expression keeps a multi-configuration generator from adding a folder.
set_target_properties(aivsim_runtime PROPERTIES
  EXPORT_NAME library LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib>)

install(TARGETS aivsim_executable aivsim_runtime aivsim_start EXPORT aivsim
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(TARGETS aivsim_compiler aivsim_aclnn_library LIBRARY DESTINATION lib)
install(EXPORT aivsim NAMESPACE aivsim:: FILE aivsim-targets.cmake DESTINATION lib/cmake/aivsim)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/aivsim-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/aivsim-config.cmake cmake/AddExecutable.cmake ${PROJECT_BINARY_DIR}/aivsim-config-version.cmake
  DESTINATION lib/cmake/aivsim)
install(FILES LICENSE DESTINATION share/doc/aivsim RENAME copyright)
install(FILES README.md README.zh.md LICENSE DESTINATION share/doc/aivsim OPTIONAL)
# The manual links to these for the keys of a chip file.
install(DIRECTORY models/chips DESTINATION share/doc/aivsim/models)
install(DIRECTORY docs examples DESTINATION share/doc/aivsim)

if(NOT PROJECT_IS_TOP_LEVEL)
  # A project without a build type would get an unoptimised simulator.
  target_compile_options(aivsim_settings INTERFACE $<$<CONFIG:>:-O2>)
  return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES bin/aivsim)
set(CPACK_PACKAGE_CONTACT "The aivsim project")
set(CPACK_PACKAGE_DESCRIPTION "Runs Ascend C kernels without an NPU, finds missing syncs, and shows the pipeline.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${AIVSIM_CLANG_VERSION}, binutils")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS lld)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS gdb)
include(CPack)
