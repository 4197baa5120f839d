# A program of its own, since it makes two chips before SystemC starts.
aivsim_tests(systemc PkgConfig::systemc)
target_compile_definitions(test_systemc PRIVATE SC_CPLUSPLUS=${AIVSIM_SYSTEMC_STANDARD})
