pkg_check_modules(systemc REQUIRED IMPORTED_TARGET GLOBAL systemc)
find_package(tomlplusplus REQUIRED)

# SystemC links only to code that claims the C++ standard that SystemC itself was built with.
if(NOT AIVSIM_SYSTEMC_STANDARD)
  foreach(standard 201703L 202002L 201402L 201103L)
    try_compile(links ${CMAKE_CURRENT_BINARY_DIR}/probe ${PROJECT_SOURCE_DIR}/cmake/systemc_probe.cpp
      COMPILE_DEFINITIONS -DSC_CPLUSPLUS=${standard} LINK_LIBRARIES PkgConfig::systemc)
    if(links)
      set(AIVSIM_SYSTEMC_STANDARD ${standard} CACHE STRING "The value of __cplusplus that SystemC was built with")
      break()
    endif()
  endforeach()
  if(NOT AIVSIM_SYSTEMC_STANDARD)
    message(FATAL_ERROR "No program links to the SystemC in ${systemc_LIBDIR}")
  endif()
endif()

aivsim_part(models IN runtime HOT USES isa LIBRARIES PkgConfig::systemc tomlplusplus::tomlplusplus)
target_compile_definitions(aivsim_models PRIVATE SC_CPLUSPLUS=${AIVSIM_SYSTEMC_STANDARD})
aivsim_embed(models built_in_chip_files chips)

# The event log asks early for memory that it will write. Without this, that becomes a request to read.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(aivsim_models PRIVATE -mprfchw)
endif()
