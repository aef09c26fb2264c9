carcsim_test(runner_tests runner test_support)
