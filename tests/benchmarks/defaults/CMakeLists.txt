find_package(TBB REQUIRED)

add_executable(fit_defaults duel.cpp fit_defaults.cpp regression.cpp row_fitter.cpp trials.cpp tuner.cpp)
target_link_libraries(fit_defaults PRIVATE engine TBB::tbb)

add_test(NAME FitDefaults.MendsSpoiltWeights
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/check_fit.py $<TARGET_FILE:fit_defaults>
          ${PROJECT_SOURCE_DIR}/engine/bots/heuristic/defaults.json)
