find_package(TBB REQUIRED)

add_library(defaults_fitter STATIC duel.cpp mix_rows.cpp regression.cpp row_fitter.cpp trials.cpp tuner.cpp)
target_link_libraries(defaults_fitter PUBLIC engine TBB::tbb)

add_executable(fit_defaults fit_defaults.cpp)
target_link_libraries(fit_defaults PRIVATE defaults_fitter)

add_executable(fit_tests fit_test.cpp)
target_link_libraries(fit_tests PRIVATE defaults_fitter GTest::gmock GTest::gtest_main)
gtest_discover_tests(fit_tests DISCOVERY_MODE PRE_TEST)

add_test(NAME FitDefaults.MendsSpoiltWeights
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/check_fit.py $<TARGET_FILE:fit_defaults>
          ${PROJECT_SOURCE_DIR}/engine/bots/heuristic/defaults.json)
