aivsim_tests(runtime)
