find_package(nlohmann_json REQUIRED)
aivsim_part(learn IN tool COLD USES command driver host_runtime explain report source common isa LIBRARIES nlohmann_json::nlohmann_json)
aivsim_embed(learn example_files ${PROJECT_SOURCE_DIR}/examples)
