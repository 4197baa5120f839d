# A script is skipped where Node.js, its browser or the package that drives it is missing.
function(browser_test name script)
  add_test(NAME "viewer: ${name}"
    COMMAND sh -c "command -v node > /dev/null || exit 77; exec node \"$@\"" sh
            ${CMAKE_CURRENT_SOURCE_DIR}/${script} $<TARGET_FILE:aivsim_executable>)
  set_tests_properties("viewer: ${name}" PROPERTIES SKIP_RETURN_CODE 77 LABELS viewer TIMEOUT 600 RESOURCE_LOCK browser)
endfunction()

browser_test("the page in Chromium" page_test.js)
browser_test("the keys in Firefox" firefox_test.js)
