aivsim_runtime_part(tiling)
aivsim_public_headers(include)
include(HeaderAliases.cmake)
