aivsim_tests(examples)
