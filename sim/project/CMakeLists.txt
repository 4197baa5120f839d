aivsim_public_headers(include)
aivsim_add_subfolders()
