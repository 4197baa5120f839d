aivsim_part(report IN runtime USES checker source common models isa)
