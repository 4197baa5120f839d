aivsim_tests(tuning)
