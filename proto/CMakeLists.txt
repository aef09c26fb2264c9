find_package(Protobuf REQUIRED)

# The messages need no gRPC header, so that most of the program compiles without them.
add_library(proto STATIC carcsim/v1/job.proto carcsim/v1/result.proto)
target_link_libraries(proto PUBLIC protobuf::libprotobuf)
target_include_directories(proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
protobuf_generate(TARGET proto LANGUAGE cpp)
# Generated files repeat each other's private names.
set_target_properties(proto PROPERTIES UNITY_BUILD OFF)
