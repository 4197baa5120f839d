pkg_check_modules(launch_toml REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus)
aivsim_part(launch IN tool USES command project driver host_runtime report checker source common models isa
  LIBRARIES PkgConfig::launch_toml ${CMAKE_DL_LIBS})
# These loop over every element.
set_source_files_properties(comparison.cpp element.cpp fill.cpp formula_loops.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
aivsim_public_headers(include)
