find_package(hwy REQUIRED)

carcsim_test(bots_tests engine hwy::hwy)
