find_package(nlohmann_json REQUIRED)
carcsim_test(end_to_end_tests test_support nlohmann_json::nlohmann_json)
add_subdirectory(odds)

# Debian's own, which has the modules that the manual uses.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
set(check_manual ${SYSTEM_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check_manual.py $<TARGET_FILE:carcsim>)
add_test(NAME Manual.Help COMMAND ${check_manual} --help-texts)
add_test(NAME Manual.ExampleFiles COMMAND ${check_manual} --examples)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page ${pages})
  get_filename_component(name ${page} NAME_WE)
  add_test(NAME Manual.${name} COMMAND ${check_manual} --page ${page})
endforeach()
