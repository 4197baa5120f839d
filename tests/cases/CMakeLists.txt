aivsim_tests(cases)
