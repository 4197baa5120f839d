aivsim_part(common IN runtime USES isa)
