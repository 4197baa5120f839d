aivsim_part(explain IN runtime USES source common isa)
aivsim_embed(explain explanation_pages pages)
