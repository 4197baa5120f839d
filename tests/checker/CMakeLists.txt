aivsim_tests(checker)
