# The script is skipped where Node.js, playwright-core or Chromium is missing.
add_test(NAME "viewer: the page in a browser"
  COMMAND sh -c "command -v node > /dev/null || exit 77; exec node \"$@\"" sh
          ${CMAKE_CURRENT_SOURCE_DIR}/page_test.js $<TARGET_FILE:aivsim_executable>)
set_tests_properties("viewer: the page in a browser" PROPERTIES SKIP_RETURN_CODE 77 LABELS viewer TIMEOUT 600)
