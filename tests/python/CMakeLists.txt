# Runs pytest on the build tree's package: aivsim_pytest(NAME MODULES ARGUMENT...)
function(aivsim_pytest name modules)
  add_test(NAME "python: ${name}" WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_pytest ${PROJECT_BINARY_DIR} ${modules} ${ARGN})
  set_tests_properties("python: ${name}" PROPERTIES LABELS python TIMEOUT 900 SKIP_RETURN_CODE 77
    ENVIRONMENT "CXXFLAGS=-Wall -Wextra $<$<BOOL:${AIVSIM_WERROR}>:-Werror>")
endfunction()

aivsim_pytest("NumPy, the plugin and pip" numpy,xdist,pip --ignore=torch)
aivsim_pytest("torch" numpy,torch torch test_arguments.py::test_bfloat16_of_ml_dtypes)
