#pragma once

#include <string>

#include "engine/text/input_error.h"

namespace carcsim {

// The message of the InputError that `action` throws, for EXPECT_THAT.
template <typename Action>
std::string InputErrorOf(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

}  // namespace carcsim
