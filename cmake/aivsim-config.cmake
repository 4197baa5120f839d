# Where /lib links to /usr/lib, CMake may find this file there, but the headers are only below /usr.
get_filename_component(aivsim_package_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${aivsim_package_folder}/aivsim-targets.cmake")
unset(aivsim_package_folder)
include("${CMAKE_CURRENT_LIST_DIR}/AddExecutable.cmake")
