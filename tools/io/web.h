// HTTP and WebSocket listeners behind plain values, so that only web.cc needs Beast. Each belongs
// to its loop's thread, and is destroyed once that loop has stopped, before the loop itself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "proto/endpoint.h"
#include "tools/io/event_loop.h"
#include "tools/io/files.h"

namespace tickgate {

inline constexpr size_t kMaxRequestBytes = 65'536;

// A header that wasn't sent is empty.
struct HttpRequest {
  std::string method;
  std::string path;  // Without the query.
  std::string host;
  std::string origin;
  std::string authorization;
  std::string body;
  std::optional<std::string> idempotency_key;
  bool from_owner = false;  // As IsOwnersConnection has it.
  std::string query;        // Without its "?", and not decoded.
};

struct HttpResponse {
  unsigned status = 200;
  std::string content_type = "application/json";
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
  std::optional<FileBytes> file;  // If set, it is sent in place of `body`.
  bool close = false;             // The connection ends with it.
  bool later = false;  // It is no answer: the handler is asked again shortly, and serves others.
  // Nor is it if this is set. It is given what any thread calls, at most once, with the answer.
  std::function<void(std::function<void(HttpResponse)>)> elsewhere{};
};

class HttpListener {
 public:
  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  // `address` is an IP address.
  static Result<std::unique_ptr<HttpListener>> Open(const Endpoint& address, EventLoop& loop,
                                                    Handler handler,
                                                    size_t most_body_bytes = kMaxRequestBytes);

  virtual ~HttpListener() = default;
  virtual uint16_t port() const = 0;
};

// Carries one packet in each binary message. Like UDP it drops what a slow peer has no room for.
class WebSocketListener {
 public:
  // No two connections have the same number.
  using Receiver = std::function<void(uint64_t connection, Bytes)>;

  static Result<std::unique_ptr<WebSocketListener>> Open(const Endpoint& address, EventLoop& loop,
                                                         Receiver receiver);

  virtual ~WebSocketListener() = default;
  virtual void Send(uint64_t connection, Bytes packet) = 0;
};

}  // namespace tickgate
