#pragma once

#include <stdexcept>

namespace carcsim {

// Something that a user typed or supplied is wrong. The message names the cause and quotes the value.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace carcsim
