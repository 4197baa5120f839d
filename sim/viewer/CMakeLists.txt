aivsim_runtime_part(viewer)
aivsim_embed(viewer viewer_files page)
