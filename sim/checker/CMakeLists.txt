aivsim_part(checker IN runtime USES source common models isa)
