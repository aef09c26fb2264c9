find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(tomlplusplus REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(cli STATIC ${sources})
target_link_libraries(cli PUBLIC carcsim_defaults coordinator
                          PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog tomlplusplus::tomlplusplus)
carcsim_batch_by_folder(cli)
target_compile_definitions(cli PRIVATE CARCSIM_VERSION="${PROJECT_VERSION}")
foreach(asset page.css board.js symbols.svg)
  carcsim_embed(cli ${CMAKE_CURRENT_SOURCE_DIR}/html/assets/${asset})
endforeach()

add_executable(carcsim main.cpp)
target_link_libraries(carcsim PRIVATE cli)
