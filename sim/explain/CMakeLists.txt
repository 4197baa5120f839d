aivsim_part(explain IN tool USES command report source common isa)
aivsim_embed(explain explanation_pages pages)
