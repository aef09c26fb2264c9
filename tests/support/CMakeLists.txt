carcsim_library(test_support)
target_compile_definitions(test_support PRIVATE CARCSIM_PROGRAM="$<TARGET_FILE:carcsim>")
add_dependencies(test_support carcsim)
