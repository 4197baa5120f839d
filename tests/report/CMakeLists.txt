aivsim_tests(report)
