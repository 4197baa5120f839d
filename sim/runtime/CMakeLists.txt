find_package(cereal REQUIRED)
find_package(nlohmann_json REQUIRED)
aivsim_part(host_runtime IN runtime USES viewer report checker source common models isa
  LIBRARIES cereal::cereal nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
# A user's static object may launch from its destructor, and the report comes later still. So ours are never destroyed.
target_link_options(aivsim_runtime PRIVATE -Wl,--wrap=__cxa_atexit)
set_source_files_properties(libc_io.cpp combined/news.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
aivsim_public_headers(include)
aivsim_header_aliases(acl/acl.h acl/acl_op_compiler.h)
aivsim_header_aliases(aclnn/acl_meta.h aclnn/aclnn_base.h aclnn/opdev/op_errno.h)

# Linked into each program, around its main and its ways to exit. The driver links with the same two properties.
add_library(aivsim_start STATIC start/main.cpp)
set_source_files_properties(start/main.cpp PROPERTIES OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/start/gdb_tensors.py)
set_target_properties(aivsim_start PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib>
  WRAP_MAIN -Wl,--wrap=main,--wrap=exit,--wrap=_exit,--wrap=_Exit,--wrap=quick_exit)

if(AIVSIM_SANITIZE)
  set_property(TARGET aivsim_start PROPERTY SANITIZER_LINK_OPTIONS ${AIVSIM_SANITIZER_FLAGS})
endif()

get_property(wrap_main TARGET aivsim_start PROPERTY WRAP_MAIN)
get_property(sanitizer_link_options TARGET aivsim_start PROPERTY SANITIZER_LINK_OPTIONS)
target_link_options(aivsim_start INTERFACE ${wrap_main} ${sanitizer_link_options})
target_link_libraries(aivsim_start PRIVATE $<BUILD_INTERFACE:aivsim_settings> INTERFACE aivsim_runtime -pthread)
target_compile_features(aivsim_start INTERFACE cxx_std_17)
target_include_directories(aivsim_start SYSTEM INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include/aivsim> $<INSTALL_INTERFACE:include/aivsim>)
