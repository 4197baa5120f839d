aivsim_tests(vector)
