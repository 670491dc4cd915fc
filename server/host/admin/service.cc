#include "server/host/admin/service.h"

#include <algorithm>
#include <csignal>
#include <future>
#include <thread>
#include <utility>

#include "server/host/common/log.h"
#include "tools/io/listen_address.h"

namespace tickgate {
namespace {

constexpr size_t kShortestAdminKey = 16;
// Nearly every start has resumed all its matches by then, and need make no caller wait.
constexpr Duration kLongestStart = std::chrono::milliseconds(300);
constexpr Duration kBetweenLooks = std::chrono::milliseconds(5);

std::optional<Error> Check(const ServerOptions& options, const PlatformOptions& platform,
                           const ListenAddress& admin) {
  if (options.pack == nullptr) return Error{"a server needs a pack"};
  if (!admin.loopback && options.admin_key.empty()) {
    return Error{"the admin API may listen on " + options.admin.ToString() +
                 " only with a bearer key: set TICKGATE_ADMIN_KEY or --admin-key-file"};
  }
  if (!options.admin_key.empty() && options.admin_key.size() < kShortestAdminKey) {
    return Error{fmt::format("the admin key must have at least {} characters", kShortestAdminKey)};
  }
  if (platform.agones && options.public_address) {
    return Error{"with --agones the GameServer gives the public address, so leave out --public"};
  }
  if (options.threads == 0) return Error{"a server needs at least one thread"};
  for (const Endpoint& first : {options.listen, options.public_address.value_or(options.listen)}) {
    if (uint64_t{first.port} + options.threads - 1 > UINT16_MAX) {
      return Error{fmt::format("{} threads need that many ports from {} on, and the last is 65535",
                               options.threads, first.port)};
    }
  }
  return CheckPlayable(*options.pack, options.packs);
}

// Where the data folder stays, a reader that is away finds the feed there afterwards. A pod's goes
// with the pod, so without a webhook its reader is waited for until the drain's deadline.
std::optional<Duration> PatienceWithReaders(const ServerOptions& options,
                                            const PlatformOptions& platform) {
  if (platform.agones && !options.webhook) return std::nullopt;
  return std::chrono::seconds(15);
}

// Shard `index`'s address in a run of ports. Port 0 stands for `otherwise`.
Endpoint Nth(const Endpoint& first, uint32_t index, uint16_t otherwise) {
  return {first.host, first.port == 0 ? otherwise : static_cast<uint16_t>(first.port + index)};
}

}  // namespace

Service::Service(const ServerOptions& options, const PlatformOptions& platform,
                 std::unique_ptr<MatchStore> store, std::unique_ptr<Webhook> webhook)
    : longest_drain_(options.drain),
      linger_(options.linger),
      agones_(platform.agones),
      packs_(options),
      store_(std::move(store)),
      webhook_(std::move(webhook)),
      readers_(PatienceWithReaders(options, platform), options.linger),
      shards_({options.max_matches, options.max_load}, *store_, /*advertised=*/!agones_),
      api_({shards_, *store_, packs_, readers_, webhook_.get()}, options.admin_key, routes_) {}

std::optional<Error> Service::StartShards(const ServerOptions& options, UdpMode udp) {
  const Result<ListenAddress> listen = ResolveListenAddress(options.listen);
  if (!listen.ok()) return listen.error();
  Endpoint advertised = options.public_address.value_or(listen->endpoint);
  if (listen->wildcard && !options.public_address && !agones_) {
    advertised.host = "127.0.0.1";
    LogLine(LogLevel::kWarning, {},
            "tokens will name 127.0.0.1; give --public for players elsewhere");
  }
  const auto on_removed = [this] {
    routes_.Post([this] {
      shards_.OnMatchGone();
      loop_.Post([this] {
        linger_ends_ = std::chrono::steady_clock::now() + linger_;
        StopIfDrained();
      });
    });
  };
  for (uint32_t index = 0; index < options.threads; ++index) {
    auto shard = Shard::Start({.index = index,
                               .address = Nth(listen->endpoint, index, 0),
                               .udp = udp,
                               .websocket = options.websocket,
                               .on_removed = on_removed},
                              *store_);
    if (!shard.ok()) return shard.error();
    const uint16_t port = (*shard)->port();
    listen_addresses_.push_back({listen->endpoint.host, port});
    shards_.Add({std::move(*shard), Nth(advertised, index, port)});
  }
  return std::nullopt;
}

void Service::Recover() {
  const std::vector<ShardSet::Member>& members = shards_.members();
  for (const auto& [match, home] : store_->ListUnfinished()) {
    auto member = std::ranges::find(
        members, home.port, [](const ShardSet::Member& each) { return each.shard->port(); });
    if (member == members.end()) {
      member = members.begin() + static_cast<ptrdiff_t>(home.shard % members.size());
    }
    const std::string advertised = member->advertised.ToString();
    if (home.port == 0 && home.shard >= members.size()) {
      LogLine(LogLevel::kWarning, {match},
              "moves to another port, as there are fewer threads: its seats need new tokens");
    } else if (home.port != 0 && (home.port != member->shard->port() ||
                                  (!agones_ && home.advertised != advertised))) {
      Log(LogLevel::kWarning, {match},
          "its players may not find it: it was on port {} and its tokens name {}, but it is now on "
          "port {} as {}; restart with the old --listen, --public and --threads, or give its "
          "seats new tokens",
          home.port, home.advertised, member->shard->port(), advertised);
    }
    member->shard->Resume(match);
  }
  const Instant give_up = std::chrono::steady_clock::now() + kLongestStart;
  for (const ShardSet::Member& member : members) {
    while (member.shard->resumer().count() > 0 && std::chrono::steady_clock::now() < give_up) {
      std::this_thread::sleep_for(kBetweenLooks);
    }
  }
}

void Service::BeginDrain() {
  if (shards_.draining()) return;
  shards_.Drain();
  if (webhook_) webhook_->Hurry();
  Log(LogLevel::kInfo, {}, "draining: {} matches to finish", shards_.CountMatches());
  loop_.OnWake([this] { OnDrainWake(); });
  drain_ends_ = std::chrono::steady_clock::now() + longest_drain_;
  loop_.WakeAt(drain_ends_);
  StopIfDrained();
}

void Service::StopIfDrained() {
  if (!shards_.draining() || shards_.CountMatches() > 0) return;
  loop_.WakeAt(std::min(drain_ends_, linger_ends_));
}

void Service::OnDrainWake() {
  if (std::chrono::steady_clock::now() >= drain_ends_) return loop_.Stop();
  loop_.WakeAt(drain_ends_);
  // It goes behind the requests that are under way, which get their answers, and may make a match.
  routes_.Post([this] { loop_.Post([this] { StopIfHandedOver(); }); });
}

// A result that the disk, the webhook or the feed's reader has yet to take could go with the
// process, or its pod.
void Service::StopIfHandedOver() {
  const Instant now = std::chrono::steady_clock::now();
  if (shards_.CountMatches() > 0 || now < linger_ends_) return StopIfDrained();
  // In this order, since the store is what gives the webhook its work.
  const bool handed_over = store_->settled() && (!webhook_ || webhook_->settled()) &&
                           !readers_.AreOwed(store_->feed().last_ending(), now);
  if (handed_over) return loop_.Stop();
  loop_.WakeAt(std::min(drain_ends_, now + 10 * kBetweenLooks));
}

Result<std::unique_ptr<Service>> Service::Open(const ServerOptions& options,
                                               const PlatformOptions& platform,
                                               const Registry& registry) {
  const Result<ListenAddress> admin = ResolveListenAddress(options.admin);
  if (!admin.ok()) return admin.error();
  if (auto error = Check(options, platform, *admin)) return *error;

  auto store = MatchStore::Open(options.data, registry, options.keep, {.disk = platform.disk});
  if (!store.ok()) return store.error();
  Result<std::unique_ptr<Webhook>> webhook = std::unique_ptr<Webhook>();
  if (options.webhook) webhook = Webhook::Start(*options.webhook, *platform.disk, (*store)->feed());
  if (!webhook.ok()) return webhook.error();
  if (!options.webhook) (*store)->feed().Spare(UINT64_MAX);
  std::unique_ptr<Service> service(
      new Service(options, platform, std::move(*store), std::move(*webhook)));
  auto listener = HttpListener::Open(
      admin->endpoint, service->loop_,
      [&api = service->api_](const HttpRequest& request) { return api.Handle(request); });
  if (!listener.ok()) return listener.error();
  service->admin_ = std::move(*listener);
  service->admin_address_ = {admin->endpoint.host, service->admin_->port()};

  if (auto error = service->StartShards(options, platform.udp)) return *error;
  service->Recover();
  return service;
}

void Service::Run() {
  std::optional<AgonesLink> agones;
  if (agones_) {
    const auto advertise = [this](const std::vector<Endpoint>& addresses) {
      routes_.Post([this, addresses] { shards_.Advertise(addresses); });
    };
    agones.emplace(*agones_, shards_, AgonesLink::Hooks{advertise, [this] { Drain(); }});
  }
  loop_.Run();
  // A request that came now would wait for an answer that it will never get.
  api_.Close();
  admin_.reset();
  Log(LogLevel::kInfo, {}, "stopping, with {} matches held", shards_.CountMatches());
  if (webhook_ && !webhook_->settled()) {
    LogLine(LogLevel::kWarning, {}, "the webhook is owed results, which wait in the data folder");
  }
}

void Service::HandleSignals() {
  loop_.OnSignals({SIGHUP, SIGINT, SIGTERM}, [this](int signal) {
    if (signal == SIGHUP) {
      routes_.Post([this] { packs_.Reload(); });
    } else if (signal == SIGINT || std::exchange(terminated_, true)) {
      Stop();
    } else {
      BeginDrain();
    }
  });
}

void Service::Drain() {
  loop_.Post([this] { BeginDrain(); });
}

std::vector<Endpoint> Service::public_addresses() const {
  std::vector<Endpoint> addresses;
  addresses.reserve(shards_.size());
  for (const ShardSet::Member& member : shards_.members()) addresses.push_back(member.advertised);
  return addresses;
}

std::optional<Error> Service::FindStuckThread() {
  for (const ShardSet::Member& member : shards_.members()) {
    const Result<bool> answer = member.shard->Ask([](Dispatcher&, Instant) { return true; });
    if (!answer.ok()) return answer.error();
  }
  const auto committed = std::make_shared<std::promise<void>>();
  const std::future<void> done = committed->get_future();
  routes_.Post([this, committed] {
    store_->CommitAll();
    committed->set_value();
  });
  while (done.wait_for(kBetweenLooks) != std::future_status::ready) {
    if (routes_.IsStuck(std::chrono::steady_clock::now())) return Error{"the disk doesn't answer"};
  }
  return std::nullopt;
}

}  // namespace tickgate
