aivsim_public_headers(include)
include(HeaderAliases.cmake)
aivsim_add_subfolders()
