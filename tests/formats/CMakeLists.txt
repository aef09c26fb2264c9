find_package(nlohmann_json REQUIRED)
carcsim_test(formats_tests formats test_support nlohmann_json::nlohmann_json)
