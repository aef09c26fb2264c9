find_package(SQLite3 REQUIRED)

carcsim_test(coordinator_test coordinator test_support SQLite::SQLite3)
add_subdirectory(simulation)
