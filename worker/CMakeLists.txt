find_package(Boost REQUIRED)
find_package(TBB REQUIRED)
find_package(prometheus-cpp REQUIRED)
find_package(spdlog REQUIRED)

carcsim_library(worker analysis proto_service prometheus-cpp::core)
target_link_libraries(worker PRIVATE Boost::headers TBB::tbb spdlog::spdlog)
carcsim_batch_by_folder(worker)
