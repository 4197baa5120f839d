include("${CMAKE_CURRENT_LIST_DIR}/aivsim-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddExecutable.cmake")
