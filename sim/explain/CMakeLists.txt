aivsim_part(explain IN runtime COLD USES source common isa)
aivsim_embed(explain explanation_pages pages)
