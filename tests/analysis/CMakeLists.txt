find_package(nlohmann_json REQUIRED)

carcsim_test(analysis_test analysis rapidcheck nlohmann_json::nlohmann_json)
add_subdirectory(odds)
