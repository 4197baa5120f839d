aivsim_tests(scalar)
