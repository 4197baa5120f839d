find_package(cereal REQUIRED)
find_package(nlohmann_json REQUIRED)
aivsim_part(sweep IN tool USES launch command project driver host_runtime report common models isa)
target_link_libraries(aivsim_sweep PRIVATE cereal::cereal nlohmann_json::nlohmann_json)
