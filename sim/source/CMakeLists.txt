pkg_check_modules(libdw REQUIRED IMPORTED_TARGET GLOBAL libdw)
aivsim_part(source IN runtime USES common isa LIBRARIES PkgConfig::libdw ${CMAKE_DL_LIBS})
