find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME Layout.RunsOneWay COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/check_order.py ${PROJECT_SOURCE_DIR})
