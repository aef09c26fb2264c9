carcsim_test(fuzz_tests formats worker test_support)

# The `fuzz` preset's one target. It takes the parsers' files alone, since their libraries would bring in gRPC.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "fuzzer-no-link")
  find_package(nlohmann_json REQUIRED)
  find_package(Protobuf REQUIRED)
  file(GLOB importers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/formats/imports/*.cpp)
  file(GLOB harnesses fuzz_target.cpp harnesses.cpp)
  set(parsers formats/input/game_file platform/json/json platform/json/json_file platform/text/numbers
              platform/text/one_line platform/text/words platform/system/file_ledger platform/system/file_limit
              platform/system/output_file platform/system/terminal platform/system/text_file
              tests/support/temp_folder worker/external/process_time
              worker/external/bot_program worker/external/child_process worker/external/command_words)
  list(TRANSFORM parsers REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1.cpp")
  add_executable(fuzzer ${harnesses} ${importers} ${parsers})
  carcsim_batch_by_folder(fuzzer)
  target_link_libraries(fuzzer PRIVATE carcsim_defaults engine nlohmann_json::nlohmann_json protobuf::libprotobuf)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
