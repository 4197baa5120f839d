aivsim_part(viewer IN runtime USES explain report common)
aivsim_embed(viewer viewer_files page)
