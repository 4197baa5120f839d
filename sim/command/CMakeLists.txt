aivsim_part(command IN tool USES driver host_runtime common isa)
