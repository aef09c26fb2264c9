carcsim_test(studies_tests runner test_support)
