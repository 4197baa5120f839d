find_package(nlohmann_json REQUIRED)
aivsim_part(fix IN tool COLD USES launch command report checker source common isa LIBRARIES nlohmann_json::nlohmann_json)
