aivsim_part(report IN runtime HOT USES checker source common models isa)
