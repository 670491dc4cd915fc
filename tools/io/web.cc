#include "tools/io/web.h"

#include <chrono>
#include <deque>
#include <map>
#include <optional>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "proto/protocol.h"
#include "tools/io/peer_user.h"

namespace tickgate {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;

constexpr size_t kMaxHttpConnections = 256;
constexpr size_t kMaxWebSockets = 4096;
constexpr size_t kMaxQueuedMessages = 64;
// A connection that the server has had nothing to say to for this long is closed. Junk gets no
// answer, so sending it keeps no connection open.
constexpr auto kPatience = std::chrono::seconds(10);
constexpr auto kBetweenAskings = std::chrono::milliseconds(10);

// Its pending operations keep it alive, and closing it ends them.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  virtual ~Connection() = default;
  virtual void Start() = 0;
  virtual tcp::socket& socket() = 0;

  void Close() {
    error_code ignored;
    std::ignore = socket().close(ignored);
  }

  Clock::time_point opened = Clock::now();
  std::optional<Clock::time_point> answered;
  bool waiting = false;  // For its answer, which another thread is making.
};

// Accepts connections, bounds their number, and closes those that go unanswered.
class Acceptor {
 public:
  using Factory = std::function<std::shared_ptr<Connection>(tcp::socket, uint64_t number)>;

  // Throws if it can't listen.
  Acceptor(const Endpoint& address, EventLoop& loop, size_t limit, Factory factory)
      : acceptor_(loop.context()),
        retry_(loop.context()),
        sweep_(loop.context()),
        limit_(limit),
        factory_(std::move(factory)) {
    const tcp::endpoint local(asio::ip::make_address(address.host), address.port);
    acceptor_.open(local.protocol());
    if (local.address().is_v6()) acceptor_.set_option(asio::ip::v6_only(false));
    acceptor_.set_option(tcp::acceptor::reuse_address(true));
    acceptor_.bind(local);
    acceptor_.listen();
    Accept();
  }

  uint16_t port() const { return acceptor_.local_endpoint().port(); }

  std::shared_ptr<Connection> Find(uint64_t number) const {
    const auto found = connections_.find(number);
    return found == connections_.end() ? nullptr : found->second.lock();
  }

 private:
  void Accept() {
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      if (error == asio::error::operation_aborted) return;
      if (!error) {
        Admit(std::move(socket));
        Accept();
        return;
      }
      // Out of descriptors, most likely, and trying again at once would spin.
      retry_.expires_after(std::chrono::milliseconds(100));
      retry_.async_wait([this](error_code cancelled) {
        if (!cancelled) Accept();
      });
    });
  }

  void Admit(tcp::socket socket) {
    if (connections_.size() >= limit_ && !MakeRoom()) return;
    error_code ignored;
    std::ignore = socket.set_option(tcp::no_delay(true), ignored);
    const std::shared_ptr<Connection> connection = factory_(std::move(socket), ++accepted_);
    connections_.emplace(accepted_, connection);
    connection->Start();
    if (!std::exchange(sweeping_, true)) Sweep();
  }

  // The oldest that was never answered gives way, so silent peers can't keep the others out.
  bool MakeRoom() {
    std::erase_if(connections_, [](const auto& entry) { return entry.second.expired(); });
    if (connections_.size() < limit_) return true;
    for (auto entry = connections_.begin(); entry != connections_.end(); ++entry) {
      const std::shared_ptr<Connection> connection = entry->second.lock();
      if (connection->answered) continue;
      connection->Close();
      connections_.erase(entry);
      return true;
    }
    return false;
  }

  void Sweep() {
    sweep_.expires_after(std::chrono::seconds(1));
    sweep_.async_wait([this](error_code cancelled) {
      if (cancelled) return;
      std::erase_if(connections_, [now = Clock::now()](const auto& entry) {
        const std::shared_ptr<Connection> connection = entry.second.lock();
        if (!connection) return true;
        if (connection->waiting) return false;
        if (now - connection->answered.value_or(connection->opened) < kPatience) return false;
        connection->Close();
        return true;
      });
      sweeping_ = !connections_.empty();
      if (sweeping_) Sweep();
    });
  }

  tcp::acceptor acceptor_;
  asio::steady_timer retry_;
  asio::steady_timer sweep_;
  size_t limit_;
  Factory factory_;
  std::map<uint64_t, std::weak_ptr<Connection>> connections_;
  uint64_t accepted_ = 0;
  bool sweeping_ = false;
};

class HttpConnection final : public Connection {
 public:
  HttpConnection(tcp::socket socket, const HttpListener::Handler& handler, size_t most_body_bytes)
      : socket_(std::move(socket)),
        handler_(handler),
        most_body_bytes_(most_body_bytes),
        from_owner_(IsOwnersConnection(socket_.native_handle())) {}

  tcp::socket& socket() override { return socket_; }

  void Start() override {
    parser_.emplace();
    parser_->body_limit(most_body_bytes_);
    http::async_read(
        socket_, buffer_, *parser_,
        [this, self = shared_from_this()](error_code error, size_t) { OnRead(error); });
  }

 private:
  void OnRead(error_code error) {
    if (error == http::error::body_limit || error == http::error::header_limit) {
      Reply({.status = 413, .body = "{\"error\":\"the request is too large\"}\n"}, false);
    } else if (!error) {
      auto& request = parser_->get();
      const std::string target(request.target());
      const auto key = request.find("Idempotency-Key");
      request_ = {.method = std::string(request.method_string()),
                  .path = target.substr(0, target.find('?')),
                  .host = std::string(request[http::field::host]),
                  .origin = std::string(request[http::field::origin]),
                  .authorization = std::string(request[http::field::authorization]),
                  .body = std::move(request.body()),
                  .idempotency_key = key == request.end()
                                         ? std::nullopt
                                         : std::optional(std::string(key->value())),
                  .from_owner = from_owner_};
      if (request_.path.size() < target.size())
        request_.query = target.substr(request_.path.size() + 1);
      Ask();
    } else if (error != http::error::end_of_stream && socket_.is_open()) {
      Reply({.status = 400, .body = "{\"error\":\"the request isn't HTTP/1.1\"}\n"}, false);
    }
  }

  void Ask() { Take(handler_(request_)); }

  void Take(HttpResponse reply) {
    waiting = reply.elsewhere != nullptr;
    opened = Clock::now();
    if (waiting) {
      answered.reset();
      return reply.elsewhere(
          [this, self = shared_from_this(), loop = socket_.get_executor()](HttpResponse answer) {
            asio::post(loop, [this, self, answer = std::move(answer)]() mutable {
              if (socket_.is_open()) Take(std::move(answer));
            });
          });
    }
    if (!reply.later) {
      request_ = {};
      return Reply(std::move(reply), parser_->get().keep_alive());
    }
    // It isn't closed for waiting, but it gives way to a newcomer if there is no other room.
    answered.reset();
    again_.expires_after(kBetweenAskings);
    again_.async_wait([this, self = shared_from_this()](error_code error) {
      if (!error && socket_.is_open()) Ask();
    });
  }

  void Reply(HttpResponse reply, bool keep_alive) {
    // A refusal earns a peer no hold on its connection.
    const bool refused = reply.status == 401 || reply.status == 403;
    reply_ = std::move(reply);
    response_ = {};
    response_.result(reply_.status);
    response_.keep_alive(keep_alive && !refused && !reply_.close);
    response_.set(http::field::content_type, reply_.content_type);
    response_.set(http::field::cache_control, "no-store");
    response_.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : reply_.headers) response_.set(name, value);
    const Bytes body = reply_.file ? reply_.file->bytes
                                   : Bytes(reinterpret_cast<const uint8_t*>(reply_.body.data()),
                                           reply_.body.size());
    response_.content_length(body.size());
    if (parser_->get().method() != http::verb::head) response_.body() = {body.data(), body.size()};
    serializer_.emplace(response_);
    Write();
  }

  // In pieces, so that a long download lasts for as long as it moves.
  void Write() {
    if (response_.keep_alive() || reply_.file) answered = Clock::now();
    http::async_write_some(socket_, *serializer_,
                           [this, self = shared_from_this()](error_code error, size_t) {
                             if (!error) OnWritten();
                           });
  }

  void OnWritten() {
    if (!serializer_->is_done()) return Write();
    reply_ = {};
    if (response_.keep_alive()) return Start();
    error_code ignored;
    std::ignore = socket_.shutdown(tcp::socket::shutdown_send, ignored);
    Discard();
  }

  // Closing with bytes unread would reset the connection, and the peer might lose the reply.
  void Discard() {
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(kMaxRequestBytes),
                            [this, self = shared_from_this()](error_code error, size_t) {
                              if (!error) Discard();
                            });
  }

  tcp::socket socket_;
  const HttpListener::Handler& handler_;
  size_t most_body_bytes_;
  bool from_owner_;
  asio::steady_timer again_{socket_.get_executor()};
  HttpRequest request_;
  beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  HttpResponse reply_;  // Owns the bytes of the response's body.
  http::response<http::span_body<const uint8_t>> response_;
  std::optional<http::response_serializer<http::span_body<const uint8_t>>> serializer_;
};

class WebSocketConnection final : public Connection {
 public:
  WebSocketConnection(tcp::socket socket, uint64_t number,
                      const WebSocketListener::Receiver& receiver)
      : stream_(std::move(socket)), receiver_(receiver), number_(number) {}

  tcp::socket& socket() override { return stream_.next_layer(); }

  void Start() override {
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.read_message_max(kMaxPacketBytes);
    stream_.async_accept([this, self = shared_from_this()](error_code error) {
      if (!error) Read();
    });
  }

  void Send(Bytes packet) {
    if (queue_.size() == kMaxQueuedMessages) return;
    queue_.emplace_back(packet.begin(), packet.end());
    if (queue_.size() == 1) Write();
  }

 private:
  void Read() {
    stream_.async_read(buffer_, [this, self = shared_from_this()](error_code error, size_t size) {
      if (error || !stream_.got_binary()) {
        Close();
        return;
      }
      receiver_(number_, {static_cast<const uint8_t*>(buffer_.data().data()), size});
      buffer_.clear();
      Read();
    });
  }

  void Write() {
    stream_.async_write(asio::buffer(queue_.front()),
                        [this, self = shared_from_this()](error_code error, size_t) {
                          if (error) return;
                          answered = Clock::now();
                          queue_.pop_front();
                          if (!queue_.empty()) Write();
                        });
  }

  beast::websocket::stream<tcp::socket, /*deflateSupported=*/false> stream_;
  const WebSocketListener::Receiver& receiver_;
  uint64_t number_;
  beast::flat_buffer buffer_;
  std::deque<std::vector<uint8_t>> queue_;
};

class BeastHttpListener final : public HttpListener {
 public:
  BeastHttpListener(const Endpoint& address, EventLoop& loop, Handler handler,
                    size_t most_body_bytes)
      : handler_(std::move(handler)),
        acceptor_(address, loop, kMaxHttpConnections,
                  [this, most_body_bytes](tcp::socket socket, uint64_t) {
                    return std::make_shared<HttpConnection>(std::move(socket), handler_,
                                                            most_body_bytes);
                  }) {}

  uint16_t port() const override { return acceptor_.port(); }

 private:
  Handler handler_;
  Acceptor acceptor_;
};

class BeastWebSocketListener final : public WebSocketListener {
 public:
  BeastWebSocketListener(const Endpoint& address, EventLoop& loop, Receiver receiver)
      : receiver_(std::move(receiver)),
        acceptor_(address, loop, kMaxWebSockets, [this](tcp::socket socket, uint64_t number) {
          return std::make_shared<WebSocketConnection>(std::move(socket), number, receiver_);
        }) {}

  void Send(uint64_t number, Bytes packet) override {
    if (const std::shared_ptr<Connection> connection = acceptor_.Find(number)) {
      static_cast<WebSocketConnection&>(*connection).Send(packet);
    }
  }

 private:
  Receiver receiver_;
  Acceptor acceptor_;
};

template <typename Interface, typename Listener, typename... Arguments>
Result<std::unique_ptr<Interface>> Listen(const Endpoint& address, EventLoop& loop,
                                          Arguments... arguments) {
  try {
    return std::unique_ptr<Interface>(new Listener(address, loop, std::move(arguments)...));
  } catch (const boost::system::system_error& error) {
    return Error{"can't listen on TCP " + address.ToString() + ": " + error.code().message()};
  }
}

}  // namespace

Result<std::unique_ptr<HttpListener>> HttpListener::Open(const Endpoint& address, EventLoop& loop,
                                                         Handler handler, size_t most_body_bytes) {
  return Listen<HttpListener, BeastHttpListener>(address, loop, std::move(handler),
                                                 most_body_bytes);
}

Result<std::unique_ptr<WebSocketListener>> WebSocketListener::Open(const Endpoint& address,
                                                                   EventLoop& loop,
                                                                   Receiver receiver) {
  return Listen<WebSocketListener, BeastWebSocketListener>(address, loop, std::move(receiver));
}

}  // namespace tickgate
