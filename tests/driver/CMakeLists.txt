aivsim_tests(driver aivsim_tool)
