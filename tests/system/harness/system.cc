#include "tests/system/harness/system.h"

#include <algorithm>
#include <iostream>

#include "proto/codec/byte_codec.h"
#include "sim/authoring/load.h"
#include "sim/core/check.h"
#include "tests/system/harness/side.h"

namespace tickgate::testing {
namespace {

// At one instant. More means that something's deadline never moves on.
constexpr int kMostStepsAtOnce = 10'000;

Key KeyFrom(uint64_t seed) {
  Key key{};
  for (size_t i = 0; i < 8; ++i) key[i] = static_cast<uint8_t>(seed >> (8 * i));
  return key;
}

}  // namespace

const Registry& BuiltIns() {
  static const Registry registry;
  return registry;
}

std::shared_ptr<const Pack> LoadOrDie(const std::string& path, const Registry& registry) {
  const LoadedPack loaded = LoadPack(TICKGATE_SOURCE_DIR "/" + path, registry);
  for (const Diagnostic& error : loaded.errors) std::cerr << error.ToString() << '\n';
  TICKGATE_CHECK(loaded.pack != nullptr);
  return loaded.pack;
}

std::shared_ptr<const Pack> Skirmish() {
  static const std::shared_ptr<const Pack> pack = LoadOrDie("tests/system/skirmish.yaml");
  return pack;
}

MatchConfig Config(uint32_t seats, int32_t hz, Duration length,
                   const std::shared_ptr<const Pack>& pack) {
  MatchConfig config{kMatch, pack, *MakeSetup(*pack, std::vector<SeatChoice>(seats), hz, 42)};
  SetLength(config, length);
  return config;
}

System::System(MatchConfig config, uint64_t seed, bool allow_aes)
    : config_(std::move(config)),
      allow_aes_(allow_aes),
      random_{seed},
      keys_(KeyFrom(seed)),
      network_(random_.Next()),
      now_(Duration(random_.Below(uint64_t{1} << 50U))) {
  Boot();
  auto journal = disk.OpenJournal([this] { return Survives(); });
  const Running server(Code::kServer);
  tokens = *server_->Create(config_, std::move(journal), now_);
}

System::~System() = default;

void System::Boot() {
  dead_ = false;
  operations_left_.reset();
  DatagramSink& out = *this;
  MatchObserver& observer = *this;
  const Running server(Code::kServer);
  server_ = std::make_unique<Dispatcher>(DispatcherConfig{Instant(), allow_aes_, keys_.Next()}, out,
                                         observer);
}

PeerAddress System::NewAddress() {
  const auto kind = static_cast<PeerAddress::Kind>(addresses_ % 3);
  return {.kind = kind, .port = ++addresses_};
}

void System::Attach(Peer& peer) {
  peer.address = NewAddress();
  peers_.push_back(&peer);
}

Player& System::Join(const ConnectToken& token, const PlayerOptions& options) {
  SessionOptions config{.token = token,
                        .pack = options.has_pack ? config_.pack : nullptr,
                        .registry = options.downloads ? &BuiltIns() : options.registry,
                        .predict = options.predict,
                        .interpolate = options.interpolate,
                        .sync_test_frames = options.sync_test_frames,
                        .connect_timeout = options.connect_timeout,
                        .patient = options.patient};
  players.push_back(std::make_unique<Player>(*this, std::move(config), options, random_.Next()));
  Attach(*players.back());
  return *players.back();
}

Player& System::Watch(PlayerOptions options) {
  options.inputs_per_second = 0;
  return Join(*server_->IssueToken(kMatch, {}, now_), options);
}

void System::Start(const PlayerOptions& options) {
  for (uint32_t seat = 0; seat < config_.setup.seats; ++seat) Join(seat, options);
  TICKGATE_CHECK(RunUntil([&] { return !sealed_at.empty(); }));
}

void System::Kill(int operations) {
  operations_left_ = operations;
  if (operations == 0) server_.reset();
}

bool System::Survives() {
  if (operations_left_ && (*operations_left_)-- <= 0) dead_ = true;
  return !dead_;
}

std::optional<Error> System::Restart() {
  server_.reset();
  socket_.clear();
  Boot();
  if (disk.finished) return std::nullopt;
  const Result<std::shared_ptr<Match>> match = server_->Rebuild(config_, disk.Load());
  if (!match.ok()) return match.error();
  server_->Adopt(*match, disk.OpenJournal([this] { return Survives(); }), now_);
  return std::nullopt;
}

Peer* System::PeerAt(const PeerAddress& address) const {
  const auto found = std::ranges::find(peers_, address, &Peer::address);
  return found == peers_.end() ? nullptr : *found;
}

void System::Launch(const Datagram& datagram, const Path& path) {
  trace_ = Scramble(trace_ ^ static_cast<uint64_t>(now_.time_since_epoch().count()));
  // A packet ends with its tag, which depends on all the rest.
  trace_ ^= ByteReader(Bytes(datagram.bytes).last(std::min<size_t>(8, datagram.bytes.size())))
                .Integer<uint64_t>();
  if (tap) tap(datagram);
  network_.Send(datagram, path, now_);
}

void System::SendToServer(const Peer& from, Bytes packet) {
  TICKGATE_CHECK(packet.size() <= kMaxPacketBytes);
  Launch({true, from.address, {packet.begin(), packet.end()}}, from.up);
}

void System::Send(const PeerAddress& to, Bytes packet) {
  const Running harness(Code::kHarness);
  TICKGATE_CHECK(packet.size() <= kMaxPacketBytes);
  if (!Survives()) return;
  const Peer* peer = PeerAt(to);
  Launch({false, to, {packet.begin(), packet.end()}}, peer != nullptr ? peer->down : Path{});
}

void System::OnStepBegin(MatchId match, Duration /*lateness*/) {
  const Running harness(Code::kHarness);
  if (match == kMatch) sealed_at.push_back(now_);
}

void System::OnDisconnected(MatchId /*match*/, Seat seat, CloseReason reason) {
  const Running harness(Code::kHarness);
  disconnects.emplace_back(seat, reason);
}

void System::OnDesync(const DesyncReport& report) {
  const Running harness(Code::kHarness);
  reports.push_back(report);
}

void System::OnEnded(const MatchStatus& status) {
  const Running harness(Code::kHarness);
  if (!dead_ && status.id == kMatch) ended = status;
}

Instant System::NextEvent() const {
  Instant next = network_.next_arrival();
  if (server_ != nullptr) {
    next = std::min(next, std::max(stalled_until_, socket_.empty() ? server_->deadline() : now_));
  }
  for (const Peer* peer : peers_) next = std::min(next, peer->deadline());
  return std::max(next, now_);
}

void System::Step() {
  while (network_.next_arrival() <= now_) {
    Datagram datagram = network_.TakeNext();
    if (datagram.to_server) {
      if (server_ != nullptr) socket_.push_back(std::move(datagram));
    } else if (Peer* peer = PeerAt(datagram.client)) {
      peer->Deliver(datagram.bytes);
    }
  }
  if (server_ != nullptr && now_ >= stalled_until_) {
    const Running server(Code::kServer);
    for (const Datagram& datagram : socket_)
      server_->Receive(datagram.client, datagram.bytes, now_);
    socket_.clear();
    server_->Advance(now_);
    if (dead_) server_.reset();
  }
  for (Peer* peer : peers_) {
    if (peer->deadline() <= now_) peer->Wake();
  }
}

bool System::RunUntil(const std::function<bool()>& done, Duration limit) {
  const Instant end = now_ + limit;
  for (int at_once = 0; !done(); Step()) {
    const Instant next = NextEvent();
    if (next > end) {
      now_ = end;
      return false;
    }
    at_once = next == now_ ? at_once + 1 : 0;
    TICKGATE_CHECK(at_once < kMostStepsAtOnce);
    now_ = next;
  }
  return true;
}

void System::RunFor(Duration duration) {
  RunUntil([] { return false; }, duration);
}

std::string System::Finish(Duration limit) {
  if (!RunUntil([&] { return std::ranges::all_of(players, &Player::closed); }, limit)) {
    return "a session never closed";
  }
  RunFor(std::chrono::seconds(1));
  return Audit();
}

}  // namespace tickgate::testing
