find_package(nlohmann_json REQUIRED)
aivsim_tool_part(fix nlohmann_json::nlohmann_json)
