aivsim_public_headers(include)
include(HeaderAliases.cmake)
add_subdirectory(loader)
