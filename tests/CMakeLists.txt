find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt benchmarks/*/CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
