carcsim_test(simulation_test coordinator)
# Ten thousand schedules repay an optimised build.
target_compile_options(simulation_test PRIVATE -O1)
