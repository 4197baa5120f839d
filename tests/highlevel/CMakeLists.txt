aivsim_tests(highlevel)
