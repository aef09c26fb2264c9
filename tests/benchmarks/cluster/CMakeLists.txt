add_executable(cluster_load cluster_load.cpp crowd.cpp)
target_link_libraries(cluster_load PRIVATE worker test_support)

add_test(NAME ClusterLoad.Runs COMMAND cluster_load paced 20 0.5 --chunk-time 0.05)
