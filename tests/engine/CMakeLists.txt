find_package(hwy REQUIRED)

# It needs the engine alone, so that it is quick to build again under the sanitizers.
carcsim_test(engine_tests engine hwy::hwy rapidcheck)
set_target_properties(engine_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
