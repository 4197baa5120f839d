aivsim_tests(project aivsim_tool)
