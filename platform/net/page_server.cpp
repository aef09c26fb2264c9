#include "platform/net/page_server.h"

#include <fcntl.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <chrono>
#include <deque>
#include <thread>
#include <utility>

namespace carcsim {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;

// When so many newer ones have come, a connection that is still open is closed. That bounds the descriptors in use.
constexpr size_t kMaxConnections = 128;
constexpr std::chrono::milliseconds kPauseAfterFailedAccept{100};

// One request and its answer. The socket closes when the last step lets go of it.
struct Visit {
  Tcp::socket socket;
  boost::beast::flat_buffer buffer;
  http::request<http::empty_body> request;
  http::response<http::string_body> response;
};

// A worker may replace its own program, and the new one needs the port.
void CloseOnExec(int descriptor) { fcntl(descriptor, F_SETFD, FD_CLOEXEC); }

Tcp::endpoint EndpointOf(const Address& address, asio::io_context& events) {
  const std::string text = address.ListenText();
  std::string host = text.substr(0, text.rfind(':'));
  if (host.starts_with('[')) host = host.substr(1, host.size() - 2);
  return *Tcp::resolver(events).resolve(host, std::to_string(address.port), Tcp::resolver::numeric_service).begin();
}

}  // namespace

class PageServer::Impl {
 public:
  Impl(const Address& address, Page page)
      : page_(std::move(page)),
        acceptor_(events_, EndpointOf(address, events_)),
        port_(acceptor_.local_endpoint().port()) {
    CloseOnExec(acceptor_.native_handle());
    Accept();
    thread_ = std::jthread([this] { events_.run(); });
  }
  ~Impl() { events_.stop(); }

  int port() const { return port_; }

 private:
  void Accept() {
    acceptor_.async_accept([this](ErrorCode error, Tcp::socket socket) {
      if (error) {
        pause_.expires_after(kPauseAfterFailedAccept);
        pause_.async_wait([this](ErrorCode) { Accept(); });
        return;
      }
      CloseOnExec(socket.native_handle());
      Read(std::make_shared<Visit>(Visit{std::move(socket)}));
      Accept();
    });
  }

  void Read(const std::shared_ptr<Visit>& visit) {
    visits_.push_back(visit);
    if (visits_.size() > kMaxConnections) {
      // Closing the socket ends the step that waits on it.
      if (const auto oldest = visits_.front().lock()) oldest->socket = Tcp::socket(events_);
      visits_.pop_front();
    }
    http::async_read(visit->socket, visit->buffer, visit->request, [this, visit](ErrorCode error, size_t) {
      if (!error) Answer(visit);
    });
  }

  void Answer(const std::shared_ptr<Visit>& visit) const {
    const std::string target(visit->request.target());
    const http::verb method = visit->request.method();
    http::response<http::string_body>& response = visit->response;
    if (target.substr(0, target.find('?')) != page_.path) {
      response.result(http::status::not_found);
    } else if (method != http::verb::get && method != http::verb::head) {
      response.result(http::status::method_not_allowed);
    } else {
      response.set(http::field::content_type, page_.content_type);
      response.body() = page_.text();
    }
    response.keep_alive(false);
    response.prepare_payload();
    if (method == http::verb::head) response.body().clear();
    http::async_write(visit->socket, response, [visit](ErrorCode, size_t) {});
  }

  const Page page_;
  asio::io_context events_;
  Tcp::acceptor acceptor_;
  const int port_;
  asio::steady_timer pause_{events_};
  std::deque<std::weak_ptr<Visit>> visits_;  // The oldest first.
  std::jthread thread_;
};

PageServer::PageServer(const Address& address, Page page) : impl_(std::make_unique<Impl>(address, std::move(page))) {}
PageServer::~PageServer() = default;

int PageServer::port() const { return impl_->port(); }

}  // namespace carcsim
