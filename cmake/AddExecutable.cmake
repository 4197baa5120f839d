cmake_policy(VERSION 3.22)

# aivsim_add_executable(NAME SOURCE...)
#
# Makes the executable target NAME from Ascend C sources. It takes target_compile_definitions,
# target_include_directories and target_link_libraries like any other.
function(aivsim_add_executable name)
  if(ARGC LESS 2)
    message(FATAL_ERROR "aivsim_add_executable(${name}) needs at least one source")
  endif()
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    message(FATAL_ERROR "aivsim_add_executable needs CXX among the project's languages")
  endif()
  # Projects list headers for their editors. The depfile finds those that matter.
  list(FILTER ARGN EXCLUDE REGEX "\\.(h|hh|hpp|hxx|inc|inl)$")
  set(sources "")
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    list(APPEND sources "${source}")
  endforeach()

  set(object "${CMAKE_CURRENT_BINARY_DIR}/${name}.aivsim$<CONFIG>.o")
  set(defines "$<TARGET_PROPERTY:${name},COMPILE_DEFINITIONS>")
  set(folders "$<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>")
  add_custom_command(OUTPUT "${object}"
    COMMAND aivsim::aivsim cc -c ${sources} -o "${object}" --depfile "${object}.d" "-O$<IF:$<CONFIG:Debug>,0,1>"
            "$<$<BOOL:${defines}>:-D$<JOIN:${defines},;-D>>" "$<$<BOOL:${folders}>:-I$<JOIN:${folders},;-I>>"
    DEPENDS aivsim::aivsim ${sources}
    DEPFILE "${object}.d"
    COMMENT "Compiling ${name} for aivsim"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_executable(${name} "${object}")
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  # The property leaves the caller free to use either signature of target_link_libraries.
  set_property(TARGET ${name} APPEND PROPERTY LINK_LIBRARIES aivsim::runtime)
endfunction()
