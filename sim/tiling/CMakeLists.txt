aivsim_part(tiling IN runtime USES isa)
aivsim_public_headers(include)
include(HeaderAliases.cmake)
