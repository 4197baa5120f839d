# find_package(ASC), which comes before project(LANGUAGES ASC).
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}/asc_modules")
include("${CMAKE_CURRENT_LIST_DIR}/asc_modules/FindASC.cmake")
