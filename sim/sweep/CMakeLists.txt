find_package(nlohmann_json REQUIRED)
aivsim_tool_part(sweep)
target_link_libraries(aivsim_sweep PRIVATE nlohmann_json::nlohmann_json)
