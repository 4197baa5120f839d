aivsim_tests(learn)
