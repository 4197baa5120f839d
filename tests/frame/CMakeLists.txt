aivsim_tests(frame aivsim_tool)
