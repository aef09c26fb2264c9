// Reads JSON that may be hostile, within limits of size and depth.
#pragma once

#include <string>
#include <string_view>

#include "engine/text/input_error.h"
#include "platform/json/json.h"

namespace carcsim {

// Its message is "PATH:LINE: CAUSE".
class JsonError : public InputError {
 public:
  JsonError(const std::string& path, int line, const std::string& cause);

  int line() const { return line_; }
  std::string cause() const { return what() + cause_at_; }

 private:
  int line_;
  size_t cause_at_;
};

// Throws JsonError for what is not JSON, has a key twice, or is beyond the limits in docs/jobs.md.
Json ParseJson(std::string_view text, const std::string& path);

}  // namespace carcsim
