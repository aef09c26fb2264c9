// An HTTP server of one page.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "platform/net/address.h"

namespace carcsim {

// One thread of its own serves all connections without waiting on any, so idle or slow ones hold nobody up.
class PageServer {
 public:
  struct Page {
    std::string path, content_type;
    std::function<std::string()> text;  // Called on the server's thread.
  };

  // Throws std::runtime_error if it cannot listen there.
  PageServer(const Address& address, Page page);
  ~PageServer();

  int port() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace carcsim
