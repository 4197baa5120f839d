aivsim_tests(timing)
