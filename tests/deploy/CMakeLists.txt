# The checks that are quick, and need neither root nor servers. `make test-deploy` runs all.
foreach(check install slurm-input)
  add_test(NAME Deploy.${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run --build ${PROJECT_BINARY_DIR} ${check})
endforeach()
