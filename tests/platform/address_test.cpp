#include "platform/net/address.h"

#include <gmock/gmock.h>

#include "tests/support/input_errors.h"

namespace carcsim {
namespace {

TEST(Address, IsLoopbackOnlyIfItCannotMeanAnythingElse) {
  for (const char* text : {"127.0.0.1:1", "127.8.9.10:1", "localhost:1", "[::1]:1", "7070", ":7070"}) {
    EXPECT_TRUE(ParseAddress(text).IsLoopback()) << text;
  }
  for (const char* text : {"0.0.0.0:1", "[::]:1", "192.0.2.1:1", "127.0.0.1.example:1", "localhost.example:1"}) {
    EXPECT_FALSE(ParseAddress(text).IsLoopback()) << text;
  }
}

TEST(Address, ThatIsNoHostAndPortIsQuoted) {
  for (const std::string text : {"", "host", "host:", "host:65536", "host:-1", "::1:80", "unix:/a:1", "http://a:1"}) {
    EXPECT_THAT(InputErrorOf([&] { ParseAddress(text); }), testing::HasSubstr("not '" + text + "'"));
  }
}

}  // namespace
}  // namespace carcsim
