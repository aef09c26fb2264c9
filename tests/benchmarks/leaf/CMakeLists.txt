find_package(TBB REQUIRED)

# It runs where it is built.
add_library(leaf_learner STATIC float_net.cpp learner.cpp self_play.cpp)
target_link_libraries(leaf_learner PUBLIC engine)
target_compile_options(leaf_learner PRIVATE -O3 -march=native -fassociative-math -fno-signed-zeros -fno-trapping-math -fno-math-errno)

add_executable(learn_leaf learn_leaf.cpp)
target_link_libraries(learn_leaf PRIVATE leaf_learner TBB::tbb)

add_executable(leaf_tests learner_test.cpp)
target_link_libraries(leaf_tests PRIVATE leaf_learner GTest::gtest_main)
gtest_discover_tests(leaf_tests DISCOVERY_MODE PRE_TEST)
