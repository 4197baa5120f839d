aivsim_tests(launch aivsim_tool)
