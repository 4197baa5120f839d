# The package and the stand-ins lie below lib/aivsim, in the build tree as under an install prefix. Building them needs
# no Python.
set(package_folder lib/aivsim/python)
add_subdirectory(native)

function(aivsim_python_files folder destination)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${folder}
    ${folder}/*.py ${folder}/*.typed ${folder}/*.h ${folder}/*.cpp)
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH parent)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${destination}/${parent})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${file} ${PROJECT_BINARY_DIR}/${destination}/${file} SYMBOLIC)
    install(FILES ${folder}/${file} DESTINATION ${destination}/${parent})
  endforeach()
endfunction()
aivsim_python_files(aivsim ${package_folder}/aivsim)
aivsim_python_files(stand_ins lib/aivsim/stand_ins)

# By these pytest finds the plugin, wherever the package is on Python's path.
set(metadata ${package_folder}/aivsim-${PROJECT_VERSION}.dist-info)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${metadata}/METADATA CONTENT [[
Metadata-Version: 2.1
Name: aivsim
Version: ${PROJECT_VERSION}
Summary: ${PROJECT_DESCRIPTION}
License: Apache-2.0
Requires-Python: >=3.9
Requires-Dist: numpy
]])
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${metadata}/entry_points.txt CONTENT [[
[pytest11]
aivsim = aivsim.pytest_plugin
]])
install(DIRECTORY ${PROJECT_BINARY_DIR}/${metadata} DESTINATION ${package_folder})
