// Uses what the manual shows of C++: it extends the language, simulates, serves a match and plays a
// seat of it.
//
//   game host PACK.tgp    prints the admin API's address, then reads a token
//   game COMMAND ...      is the command line, with the extensions
#include <cinttypes>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <iostream>
#include <iterator>
#include <thread>

#include "client_stub/input/controller.h"
#include "client_stub/native/client.h"
#include "proto/pack_codec.h"
#include "server/host/server.h"
#include "sim/authoring/load.h"
#include "sim/cue_sampler.h"
#include "sim/lookup.h"
#include "sim/registry.h"
#include "sim/simulation.h"
#include "tools/cli/main.h"

#define EXPECT(...) \
  ((__VA_ARGS__) ? void() : (std::cerr << __LINE__ << ": " #__VA_ARGS__ "\n", std::_Exit(1)))

namespace {

namespace tg = tickgate;

bool Swap(const tg::ActionCall& call) {
  if (call.Number(0) == tg::Fixed{}) return false;
  const tg::UnitHandle other = call.UnitAt(0);
  const tg::Vec2 here = call.Position(call.self());
  const tg::Vec2 there = call.Position(other);
  call.Teleport(call.self(), there);
  call.Teleport(other, here);
  call.RunActions(1, other);
  return true;
}

tg::Value Wounded(const tg::FunctionCall& call) {
  const tg::UnitHandle unit = call.UnitAt(0);
  const tg::Fixed hp = call.Attribute(unit, "hp");
  return tg::Value::Of(hp + hp < call.Attribute(unit, "max_hp"));
}

tg::Value Lerp(const tg::FunctionCall& call) {
  const tg::Fixed from = call.Number(0);
  const tg::Fixed to = call.Number(1);
  return tg::Value::Of(from + (to - from) * call.Number(2));
}

// Later built-in ones must give way to these names.
tg::Registry Extended() {
  using tg::Kind;
  tg::Registry registry;
  registry.Add(tg::ActionSpec{.name = "swap",
                              .help = "Changes places with a unit",
                              .parameters = {{"with", Kind::kUnit, "The other unit", true},
                                             {"do", Kind::kActions, "Actions that then run on it"}},
                              .run = Swap});
  registry.Add(tg::FunctionSpec{
      .name = "wounded", .parameters = {{"unit", Kind::kUnit, "", true}}, .run = Wounded});
  registry.Add(tg::FunctionSpec{.name = "lerp",
                                .parameters = {{"from", Kind::kNumber, "", true},
                                               {"to", Kind::kNumber, "", true},
                                               {"part", Kind::kNumber, "", true}},
                                .run = Lerp});
  registry.Add(tg::FunctionSpec{
      .name = "surely",
      .run = [](const tg::FunctionCall& call) { return tg::Value::Of(call.Roll(1) == 0); },
      .steady = false});
  return registry;
}

constexpr const char* kDuel = R"yaml(
format: 1
match: {teams: [{name: a, heroes: imp}, {name: b, heroes: imp, spawns: [[9, 0]]}]}
units: {imp: {attributes: {hp: 5, max_hp: 5}, radius: 1}}
messages: {trade: {do: {cast: trade}}}
skills:
  trade:
    tree:
      - let: {foe: nearest()}
      - swap: {with: var.foe, do: {set: {hp: "lerp(0, 4, 0.5)"}}}
      - require: wounded(var.foe) and surely()
      - play: {update: render, clips: {at: 0.01, cue: puff}}
)yaml";

struct Cues : tg::EventSink {
  void OnEvent(const tg::Event& event) override {
    EXPECT(event.kind == tg::EventKind::kCue);
    heard += std::string(event.name) + " on frame " + std::to_string(event.frame.value);
  }
  std::string heard;
};

void Simulate(const tg::Registry& registry) {
  const tg::LoadedPack missing = tg::LoadPack("missing.yaml", registry);
  EXPECT(!missing.pack && missing.errors.at(0).ToString().starts_with("missing.yaml"));
  std::ofstream("duel.yaml") << kDuel;
  const tg::LoadedPack loaded = tg::LoadPack("duel.yaml", registry);
  for (const tg::Diagnostic& error : loaded.errors) std::cerr << error.ToString() << '\n';
  EXPECT(loaded.pack != nullptr);
  const auto setup = tg::MakeSetup(*loaded.pack, std::vector<tg::SeatChoice>(2), 30, /*seed=*/1);
  EXPECT(setup.ok());

  tg::Simulation world(loaded.pack, *setup, tg::Side::kServer);
  tg::CueSampler sampler;
  tg::Frame frame{.messages = {{.seat = {0}, .name = tg::FindButton(*loaded.pack, "trade")}}};
  for (; frame.number.value < 3; ++frame.number) {
    frame.effects.assign(world.effects().begin(), world.effects().end());
    world.Step(frame, &sampler);
    frame.messages.clear();
  }
  Cues cues;
  sampler.Sample(tg::kNever, cues);
  EXPECT(cues.heard == "puff on frame 1");
  EXPECT(world.FindUnit(world.HeroOf({0}))->position.x == tg::Fixed::FromInt(9));
  std::vector<uint8_t> snapshot;
  world.Save(tg::Side::kServer, snapshot);
  EXPECT(!snapshot.empty());
}

struct Listener : tg::SessionListener {
  void OnEvent(const tg::Event& /*event*/) override { ++events; }
  uint64_t events = 0;
};

void Play(const std::string& text, const tg::Registry& registry) {
  const auto token = tg::DecodeToken(text);
  EXPECT(token.ok() && !tg::DecodeToken("").error().message.empty());
  Listener listener;
  auto opened = tg::Client::Connect({.token = *token,
                                     .registry = &registry,
                                     .predict = true,
                                     .interpolate = true,
                                     .sync_test_frames = 2},
                                    listener);
  EXPECT(opened.ok());
  tg::Client& client = **opened;
  const tg::Session& session = client.session();

  std::optional<tg::Controller> keys;
  std::vector<tg::UnitView> units;
  for (; !session.closure(); client.Poll()) {
    client.Wait(std::chrono::milliseconds(16));
    const tg::Simulation* world = session.predicted();
    if (world == nullptr || !world->FindUnit(world->HeroOf(session.seat()))) continue;
    session.Interpolate(std::chrono::steady_clock::now(), units);
    if (keys) continue;
    keys.emplace(session.pack());
    std::vector<tg::Message> messages;
    keys->SetStick("LeftStick", {tg::Fixed::FromInt(1)}, messages);
    keys->SetKey("Q", world->setup().hz > 0, messages);
    EXPECT(messages.size() == 2);
    for (const tg::Message& message : messages) client.Hold(message);
    client.Send({.name = tg::FindButton(*session.pack(), "relax")});
  }
  EXPECT(session.closure()->reason == tg::CloseReason::kFinished);
  EXPECT(!session.closure()->message.empty() && !units.empty() && listener.events > 0);
  EXPECT(session.confirmed()->next_frame().value > 0);
  std::printf("checksum %016" PRIx64 "\n", session.confirmed()->Checksum());
}

void Host(const char* path, const tg::Registry& registry) {
  std::ifstream file(path, std::ios::binary);
  const std::vector<uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
  const auto pack = tg::DecodePack(bytes, registry);
  EXPECT(pack.ok());
  auto server = tg::Server::Open({.pack = *pack,
                                  .listen = {"127.0.0.1", 0},
                                  .admin = {"127.0.0.1", 0},
                                  .data = "hosted",
                                  .max_load = 100},
                                 registry);
  EXPECT(server.ok());
  (*server)->HandleSignals();
  std::thread serving([&] { (*server)->Run(); });
  std::cout << (*server)->admin_address().ToString() << '\n' << std::flush;

  std::string token;
  std::cin >> token;
  Play(token, registry);
  EXPECT(std::raise(SIGTERM) == 0);  // It drains.
  serving.join();
}

}  // namespace

int main(int argc, char** argv) try {
  const tg::Registry registry = Extended();
  if (argc != 3 || std::string_view(argv[1]) != "host") return tg::Main(argc, argv, registry);
  Simulate(registry);
  Host(argv[2], registry);
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
