find_package(Boost REQUIRED)

carcsim_library(analysis engine proto)
target_link_libraries(analysis PRIVATE Boost::headers)

# Adding a game to a tally is part of the game loop.
set_source_files_properties(tally_builder.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_UNITY_BUILD_INCLUSION ON)
