find_package(tomlplusplus REQUIRED)

carcsim_library(formats studies)
target_link_libraries(formats PRIVATE tomlplusplus::tomlplusplus)
carcsim_batch_by_folder(formats)
