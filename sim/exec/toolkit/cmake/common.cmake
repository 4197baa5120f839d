# What all the toolkit's packages share.
get_filename_component(AIVSIM_TOOLKIT "${CMAKE_CURRENT_LIST_FILE}" REALPATH)
get_filename_component(AIVSIM_TOOLKIT "${AIVSIM_TOOLKIT}/../.." ABSOLUTE)
set_property(GLOBAL PROPERTY AIVSIM_TOOLKIT "${AIVSIM_TOOLKIT}")

# Kernels that a project hands to the host's compiler reach aivsim's this way, whenever their targets were made.
get_property(aivsim_launcher GLOBAL PROPERTY RULE_LAUNCH_COMPILE)
if(NOT aivsim_launcher MATCHES "aivsim-launcher")
  set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE "\"${AIVSIM_TOOLKIT}/bin/aivsim-launcher\" ${aivsim_launcher}")
endif()

# Gives TARGET's users the headers and the library.
function(aivsim_offer_runtime target)
  get_property(toolkit GLOBAL PROPERTY AIVSIM_TOOLKIT)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${toolkit}/include>")
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_DIRECTORIES "${toolkit}/lib64")
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES "${toolkit}/lib64/libaivsim.so" pthread dl)
endfunction()

function(aivsim_refuse_package name)
  message(FATAL_ERROR "aivsim does not build operator packages (${name}), and needs none. Skip this step, and give the "
    "folder with op_host and op_kernel to the test's command: aivsim exec --project FOLDER -- bash run.sh")
endfunction()
