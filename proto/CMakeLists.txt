# gRPC first: it loads Protobuf's own package where there is one, which refuses to come after CMake's module.
find_package(gRPC CONFIG REQUIRED)
find_package(Protobuf REQUIRED)
find_program(GRPC_CPP_PLUGIN grpc_cpp_plugin REQUIRED)

# The messages need no gRPC header, so that most of the program compiles without them.
add_library(proto STATIC carcsim/v1/job.proto carcsim/v1/result.proto carcsim/v1/coordinator.proto
                         carcsim/v1/study.proto carcsim/store/store.proto)
target_link_libraries(proto PUBLIC protobuf::libprotobuf)
target_include_directories(proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
protobuf_generate(TARGET proto LANGUAGE cpp)

add_library(proto_service STATIC carcsim/v1/coordinator.proto)
target_link_libraries(proto_service PUBLIC proto gRPC::grpc++)
protobuf_generate(TARGET proto_service LANGUAGE grpc GENERATE_EXTENSIONS .grpc.pb.h .grpc.pb.cc
                  PLUGIN "protoc-gen-grpc=${GRPC_CPP_PLUGIN}")

# Generated files repeat each other's private names.
set_target_properties(proto proto_service PROPERTIES UNITY_BUILD OFF)
