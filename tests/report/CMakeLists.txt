find_package(nlohmann_json REQUIRED)
carcsim_test(report_tests report test_support nlohmann_json::nlohmann_json)

find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME Reports.InChromium
         COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/check_pages.py $<TARGET_FILE:carcsim>)
set_tests_properties(Reports.InChromium PROPERTIES TIMEOUT 600)
