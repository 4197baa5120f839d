aivsim_runtime_part(isa)
aivsim_public_headers(ascendc)
