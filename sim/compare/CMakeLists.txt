find_package(nlohmann_json REQUIRED)
aivsim_part(compare IN tool COLD USES command host_runtime report common isa LIBRARIES nlohmann_json::nlohmann_json)
