aivsim_tests(explain aivsim_tool)
