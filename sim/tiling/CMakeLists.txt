aivsim_part(tiling IN runtime COLD USES isa)
aivsim_public_headers(include)
include(HeaderAliases.cmake)
