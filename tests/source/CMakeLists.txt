aivsim_tests(source)
