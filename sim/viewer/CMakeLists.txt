aivsim_part(viewer IN runtime USES report)
aivsim_embed(viewer viewer_files page)
