find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)

set(CARCSIM_ENGINE_OPTIMISATION -O2 CACHE STRING "Optimisation flags of the engine, where all the time is spent")

carcsim_library(engine fmt::fmt)
target_link_libraries(engine PRIVATE hwy::hwy nlohmann_json::nlohmann_json)
target_compile_options(engine PRIVATE ${CARCSIM_ENGINE_OPTIMISATION})
carcsim_embed(engine ${CMAKE_CURRENT_SOURCE_DIR}/tiles/tiles.json)
carcsim_embed(engine ${CMAKE_CURRENT_SOURCE_DIR}/bots/heuristic/defaults.json)

# g++ would clear and copy small structures with string instructions, which take long to start. The flag
# is in a specs file because clang-tidy and clangd, which read these commands, refuse a flag that clang lacks.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(engine PRIVATE -specs=${PROJECT_SOURCE_DIR}/cmake/no-string-instructions.specs)
endif()

# Highway includes these once for each instruction set.
set_source_files_properties(board/frontier.cpp bots/heuristic/count_vectors.cpp bots/heuristic/edge_values.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# These read JSON, which is slow to optimise, and run once.
set_source_files_properties(bots/heuristic/defaults.cpp tiles/catalogue.cpp tiles/own_tiles.cpp tiles/tile_reader.cpp
  PROPERTIES COMPILE_OPTIONS -O1)
