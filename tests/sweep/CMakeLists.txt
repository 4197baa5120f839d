aivsim_tests(sweep aivsim_tool)
