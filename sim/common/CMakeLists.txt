pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
aivsim_part(common IN runtime USES isa LIBRARIES PkgConfig::utf8proc)
