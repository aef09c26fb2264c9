find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(tomlplusplus REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM sources main.cpp)
add_library(cli STATIC ${sources})
target_link_libraries(cli PUBLIC carcsim_defaults engine
                          PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog tomlplusplus::tomlplusplus)
foreach(layer proto analysis worker coordinator)
  if(TARGET ${layer})
    target_link_libraries(cli PUBLIC ${layer})
  endif()
endforeach()
target_compile_definitions(cli PRIVATE CARCSIM_VERSION="${PROJECT_VERSION}")

# One batch a folder, so that a library's header is compiled once, with the files that use it.
set_target_properties(cli PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
  get_filename_component(folder cli/${source} DIRECTORY)
  string(MAKE_C_IDENTIFIER ${folder} batch)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
endforeach()

add_executable(carcsim main.cpp)
target_link_libraries(carcsim PRIVATE cli)
