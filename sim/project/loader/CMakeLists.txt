find_package(nlohmann_json REQUIRED)
pkg_check_modules(libdw_for_project REQUIRED IMPORTED_TARGET GLOBAL libdw)
aivsim_part(project IN tool USES driver op_host host_runtime source common isa
  LIBRARIES nlohmann_json::nlohmann_json PkgConfig::libdw_for_project ${CMAKE_DL_LIBS})
