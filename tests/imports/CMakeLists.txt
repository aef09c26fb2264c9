find_package(nlohmann_json REQUIRED)
carcsim_test(imports_tests cli test_support nlohmann_json::nlohmann_json)
