aivsim_tests(models)
