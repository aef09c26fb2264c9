find_package(benchmark REQUIRED)
find_package(hwy REQUIRED)

add_executable(kernel_benchmarks kernel_benchmarks.cpp)
target_link_libraries(kernel_benchmarks PRIVATE engine hwy::hwy benchmark::benchmark)

add_test(NAME KernelBenchmarks.Run COMMAND kernel_benchmarks --benchmark_min_time=0.001)
