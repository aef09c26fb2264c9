find_package(nlohmann_json REQUIRED)
carcsim_test(studies_test test_support nlohmann_json::nlohmann_json)
