aivsim_tests(sweep aivsim_tool)

# The script is skipped where Node.js, playwright-core or Chromium is missing.
add_test(NAME "sweep: the page in Chromium"
  COMMAND sh -c "command -v node > /dev/null || exit 77; exec node \"$@\"" sh
          ${PROJECT_SOURCE_DIR}/tests/viewer/sweep_test.js $<TARGET_FILE:aivsim_executable>)
set_tests_properties("sweep: the page in Chromium" PROPERTIES SKIP_RETURN_CODE 77 LABELS viewer RESOURCE_LOCK browser)
