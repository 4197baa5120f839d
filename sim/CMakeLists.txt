aivsim_add_subfolders()
