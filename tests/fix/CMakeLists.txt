aivsim_tests(fix aivsim_tool)
