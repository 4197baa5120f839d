# The two products, and the functions with which each source folder joins one of them:
#   aivsim_runtime  libaivsim.so, which every kernel program links
#   aivsim_tool     what only the aivsim command needs

add_library(aivsim_settings INTERFACE)
target_include_directories(aivsim_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(aivsim_settings INTERFACE fmt::fmt Threads::Threads)
# Results must not depend on whether the host fuses a multiplication with an addition.
target_compile_options(aivsim_settings INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-strict-aliasing
  $<$<BOOL:${AIVSIM_WERROR}>:-Werror>)
# GCC 12 raises the first two inside std::string and std::optional, and the third for every unity build.
target_compile_options(aivsim_settings INTERFACE
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized -Wno-subobject-linkage>)
if(AIVSIM_SANITIZE)
  set(AIVSIM_SANITIZER_FLAGS -fsanitize=address,undefined -fno-sanitize-recover=undefined)
  target_compile_options(aivsim_settings INTERFACE ${AIVSIM_SANITIZER_FLAGS})
  target_link_options(aivsim_settings INTERFACE ${AIVSIM_SANITIZER_FLAGS})
endif()

add_library(aivsim_runtime SHARED)
set_target_properties(aivsim_runtime PROPERTIES OUTPUT_NAME aivsim)
target_link_libraries(aivsim_runtime PRIVATE aivsim_settings)
# The library must keep its own copies of std:: templates: a kernel's copies call the watchdog.
target_link_options(aivsim_runtime PRIVATE -Wl,-Bsymbolic-functions)

# A library needs a source of its own before its parts join it.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
add_library(aivsim_tool STATIC ${PROJECT_BINARY_DIR}/empty.cpp)
target_link_libraries(aivsim_tool PUBLIC aivsim_settings aivsim_runtime)

# aivsim_part(NAME IN runtime|tool [HOT|COLD] [USES PART...] [LIBRARIES LIBRARY...])
#
# Compiles every .cpp below the calling folder, except main.cpp, as the object library aivsim_NAME. The build fails if
# a file there includes a header of a part that USES does not name. Those parts must be declared first, so no cycle can
# form.
#
# A fresh build must stay short, so only a HOT part, through which every simulated instruction passes, is fully
# optimised. A COLD one, which mostly waits for other programs, is not optimised at all.
function(aivsim_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "HOT;COLD" IN "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(aivsim_${name} OBJECT ${sources})
  target_link_libraries(aivsim_${name} PRIVATE aivsim_settings ${part_LIBRARIES})
  target_compile_options(aivsim_${name} PRIVATE -fno-semantic-interposition -fno-plt)
  if(part_COLD)
    set_property(TARGET aivsim_${part_IN} APPEND PROPERTY COLD_OBJECTS $<TARGET_OBJECTS:aivsim_${name}>)
  else()
    target_sources(aivsim_${part_IN} PRIVATE $<TARGET_OBJECTS:aivsim_${name}>)
  endif()
  target_link_libraries(aivsim_${part_IN} PRIVATE ${part_LIBRARIES})
  aivsim_check_includes(${name} ${part_USES})

  if(NOT part_HOT)
    target_compile_options(aivsim_${name} PRIVATE $<$<CONFIG:Release>:$<IF:$<BOOL:${part_COLD}>,-O0,-O1>>)
  elseif(name MATCHES "^(isa|models)$")
    # A whole part in one file uses up GCC's budget for inlining before it comes to the path of each instruction.
    target_compile_options(aivsim_${name} PRIVATE
      $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=150 --param=max-inline-insns-auto=45>)
  endif()
  if(AIVSIM_SANITIZE AND NOT name MATCHES "^(isa|models|driver|source)$")
    target_compile_options(aivsim_${name} PRIVATE -O0)
  endif()
endfunction()

# Call after the last part. The linker keeps the first copy of each template, such as std::string's members, for the
# whole process, and that must not be an unoptimised one.
function(aivsim_add_cold_parts)
  foreach(product IN ITEMS aivsim_runtime aivsim_tool)
    get_property(objects TARGET ${product} PROPERTY COLD_OBJECTS)
    target_sources(${product} PRIVATE ${objects})
  endforeach()
endfunction()

# aivsim_check_includes(NAME [USED...])
function(aivsim_check_includes name)
  set(allowed "")
  foreach(used IN LISTS name ARGN)
    if(NOT TARGET aivsim_${used})
      message(FATAL_ERROR "${name} cannot use ${used}, which is not on a floor below it; see sim/CMakeLists.txt")
    endif()
    get_property(folder TARGET aivsim_${used} PROPERTY SOURCE_DIR)
    list(APPEND allowed ${folder})
  endforeach()
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.h)
  set(script ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/includes.checked)
  add_custom_command(OUTPUT ${stamp} DEPENDS ${files} ${script} COMMENT "Checking what ${name} includes" VERBATIM
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DALLOWED=${allowed}" -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
  target_sources(aivsim_${name} PRIVATE ${stamp})
endfunction()

# Offers the headers below FOLDER to users' programs. All such folders merge into include/aivsim, in the build
# tree as under an install prefix, so that the command finds them in one place relative to itself.
function(aivsim_public_headers folder)
  set(root ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  target_include_directories(aivsim_settings INTERFACE ${root})
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${root} ${root}/*.h)
  foreach(header IN LISTS headers)
    cmake_path(GET header PARENT_PATH parent)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/aivsim/${parent})
    file(CREATE_LINK ${root}/${header} ${PROJECT_BINARY_DIR}/include/aivsim/${header} SYMBOLIC)
  endforeach()
  install(DIRECTORY ${root}/ DESTINATION include/aivsim FILES_MATCHING PATTERN *.h)
endfunction()

# The vendor's toolkit offers the same declarations under many names. Each alias is a header of one #include.
function(aivsim_header_aliases header)
  foreach(alias IN LISTS ARGN)
    set(file ${PROJECT_BINARY_DIR}/include/aivsim/${alias})
    file(CONFIGURE OUTPUT ${file} CONTENT "#include <${header}>\n")
    cmake_path(GET alias PARENT_PATH parent)
    install(FILES ${file} DESTINATION include/aivsim/${parent})
  endforeach()
endfunction()

# Compiles the files below FOLDER into part NAME, which declares and calls
#   namespace aivsim { const std::map<std::string_view, std::string_view>& FUNCTION(); }
# for their contents by relative path.
function(aivsim_embed name function folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  add_custom_command(OUTPUT ${output} DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DFOLDER=${folder} -DOUTPUT=${output}
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  target_sources(aivsim_${name} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
