find_package(TBB REQUIRED)
find_package(prometheus-cpp REQUIRED)
find_package(spdlog REQUIRED)

carcsim_library(worker analysis proto_service prometheus-cpp::pull)
target_link_libraries(worker PRIVATE TBB::tbb spdlog::spdlog)
carcsim_batch_by_folder(worker)
