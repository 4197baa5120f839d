aivsim_tests(frame)
