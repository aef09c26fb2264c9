find_package(OpenSSL REQUIRED)

carcsim_library(runner coordinator formats)
target_link_libraries(runner PRIVATE OpenSSL::Crypto)
