aivsim_part(checker IN runtime HOT USES source common models isa)
