# The floors, from the lowest up. A part may use only those before it.

# libaivsim.so
add_subdirectory(common)
add_subdirectory(source)
add_subdirectory(checker)
add_subdirectory(report)
add_subdirectory(explain)
add_subdirectory(viewer)
add_subdirectory(runtime)
add_subdirectory(tiling)
add_subdirectory(project/runtime)

# The command
add_subdirectory(compiler)
add_subdirectory(driver)
add_subdirectory(project)
add_subdirectory(command)
add_subdirectory(launch)
add_subdirectory(python)
add_subdirectory(compare)
add_subdirectory(aclnn)
add_subdirectory(exec)
add_subdirectory(fix)
add_subdirectory(learn)
add_subdirectory(sweep)
add_subdirectory(cli)

aivsim_add_cold_parts()
