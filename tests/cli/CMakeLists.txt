carcsim_test(cli_tests cli test_support rapidcheck)
