pkg_check_modules(libdw REQUIRED IMPORTED_TARGET GLOBAL libdw)
aivsim_runtime_part(source PkgConfig::libdw ${CMAKE_DL_LIBS})
