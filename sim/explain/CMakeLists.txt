aivsim_tool_part(explain)
aivsim_embed(explain explanation_pages pages)
