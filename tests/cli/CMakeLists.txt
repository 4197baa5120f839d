aivsim_tests(cli)
