find_package(TBB REQUIRED)

carcsim_library(worker analysis)
target_link_libraries(worker PRIVATE TBB::tbb)
carcsim_batch_by_folder(worker)
