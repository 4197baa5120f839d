find_package(nlohmann_json REQUIRED)
aivsim_tool_part(learn nlohmann_json::nlohmann_json)
aivsim_embed(learn example_files ${PROJECT_SOURCE_DIR}/examples)
