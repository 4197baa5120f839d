aivsim_part(explain IN tool USES command report source isa)
aivsim_embed(explain explanation_pages pages)
