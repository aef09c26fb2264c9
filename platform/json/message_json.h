// Protobuf messages in result files.
#pragma once

#include <google/protobuf/message.h>

#include "platform/json/json.h"

namespace carcsim {

// Like Protobuf's own JSON, with snake_case keys and zeros present, but map keys are sorted and counts are numbers.
// Only an integer above 2^53 is a string, since many JSON tools would round it.
Json MessageJson(const google::protobuf::Message& message);

// Throws InputError for an unknown key or a value of the wrong type.
void ReadMessage(const Json& json, google::protobuf::Message& message);

// An integer as MessageJson writes it.
Json ExactJson(int64_t value);
Json ExactJson(uint64_t value);

}  // namespace carcsim
