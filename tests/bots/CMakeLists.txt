carcsim_test(bots_tests engine)
