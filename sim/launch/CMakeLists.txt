pkg_check_modules(muparser REQUIRED IMPORTED_TARGET GLOBAL muparser)
pkg_check_modules(launch_toml REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus)
aivsim_part(launch IN tool USES command project driver host_runtime report checker source common models isa
  LIBRARIES PkgConfig::muparser PkgConfig::launch_toml ${CMAKE_DL_LIBS})
aivsim_public_headers(include)
