find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)

set(CARCSIM_ENGINE_OPTIMISATION -O2 CACHE STRING "Optimisation flags of the engine, where all the time is spent")

carcsim_library(engine fmt::fmt)
target_link_libraries(engine PRIVATE hwy::hwy nlohmann_json::nlohmann_json)
target_compile_options(engine PRIVATE ${CARCSIM_ENGINE_OPTIMISATION})
