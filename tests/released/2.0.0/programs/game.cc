// Uses what 2.0.0's manual adds to C++: it simulates, reads and records a match, serves another and
// plays a seat of that.
//
//   game host PACK.tgp    prints the admin API's address, then reads a token
//   game COMMAND ...      is the command line, with an extension
#include <algorithm>
#include <cinttypes>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <thread>

#include "client_stub/native/client.h"
#include "client_stub/session/rewind.h"
#include "proto/replay/recording.h"
#include "server/host/server.h"
#include "sim/authoring/load.h"
#include "sim/lookup.h"
#include "sim/registry.h"
#include "sim/simulation.h"
#include "tools/cli/main.h"

#define EXPECT(...) \
  ((__VA_ARGS__) ? void() : (std::cerr << __LINE__ << ": " #__VA_ARGS__ "\n", std::_Exit(1)))

namespace {

namespace tg = tickgate;
using namespace std::chrono_literals;
using PackPointer = std::shared_ptr<const tg::Pack>;

constexpr tg::Fixed N(int32_t whole) { return tg::Fixed::FromInt(whole); }

struct Hexes : tg::EventSink {
  void OnEvent(const tg::Event& event) override {
    count += event.kind == tg::EventKind::kDamage && event.position.x == N(1150) &&
             event.point.x == N(1000) && event.who.team != event.other_who.team;
  }
  int count = 0;
};

void Read(const tg::Simulation& world, const tg::Pack& pack) {
  const tg::UnitHandle hero = world.HeroOf({0});
  EXPECT(world.setup().name == "Final" && tg::EntrantOf(world.setup(), {0}).name == "Ann");
  EXPECT(tg::LoadoutOf(pack, world.setup(), {0}).at(0).skill == "boots");
  EXPECT(tg::FindMeta(pack, "match", "", "title") == "Every word");
  EXPECT(world.Stats({0}).at(0).name == "dealt" && world.Attributes(hero).size() == 6);
  EXPECT(world.Slots(hero).at(0).skill == "boots" && world.Abilities(hero).size() == 8);
  EXPECT(world.FindAbility(hero, "charm")->cooldown == N(3));
  EXPECT(world.Activities(hero).states.size() == 3);
  EXPECT(world.Variables(hero).empty() && !world.Tags(hero).empty());
  EXPECT(world.HandleOf(world.FindUnit(hero)->id) == hero);

  std::vector<tg::UnitView> all;
  std::vector<tg::UnitView> seen;
  std::vector<uint8_t> fog;
  std::vector<tg::WallView> walls;
  world.ListUnits(all);
  world.ListUnitsSeenBy(2, seen);
  EXPECT(tg::HasFog(pack) && seen.size() < all.size() && world.Sees(2, hero));
  EXPECT(!world.Sees(1, tg::Vec2{N(-100), N(-1500)}));
  world.FillFog(1, {.corner = {N(-600), N(-1500)}, .cell = N(1000), .columns = 1, .rows = 2}, fog);
  EXPECT(fog == std::vector<uint8_t>{255, 0});
  world.ListWalls(walls);
  EXPECT(std::ranges::any_of(walls, [](const tg::WallView& wall) { return wall.brush; }));
}

void Simulate(const PackPointer& pack) {
  const tg::SeatChoice seats[] = {{.name = "Ann", .loadout = {{"item", "boots"}}}, {}};
  const auto setup = tg::MakeSetup(*pack, seats, 30, /*seed=*/1, tg::MatchChoice{.name = "Final"});
  EXPECT(setup.ok());
  tg::Simulation world(pack, *setup, tg::Side::kServer);
  tg::ReplayRecording recording(world);
  tg::RecentPast past(pack, world, 10s);
  Hexes hexes;
  while (world.next_frame().value < 30) {
    tg::Frame frame{.number = world.next_frame()};
    world.Seal(frame, &hexes);
    recording.Append(frame, world);
    past.Note(frame, world);
  }
  EXPECT(hexes.count > 0 && recording.Save(world, tg::EndReason::kStopped).ok());
  Read(world, *pack);

  tg::Rewind cam = past.Open(500ms);
  EXPECT(cam.Step());
  while (cam.Step()) continue;
  EXPECT(cam.world().Digest() == world.Digest());
  EXPECT(cam.world().WallsSignature() == world.WallsSignature());
}

struct Listener : tg::SessionListener {
  void OnChat(const tg::Chat& chat) override { heard += chat.text; }
  std::string heard;
};

void Play(const std::string& text, const tg::Registry& registry) {
  Listener listener;
  auto opened = tg::Client::Connect({.token = *tg::DecodeToken(text),
                                     .registry = &registry,
                                     .predict = true,
                                     .interpolate = true,
                                     .keep_unseen = true,
                                     .smooth = false,
                                     .rewind = 5s},
                                    listener);
  EXPECT(opened.ok());
  tg::Client& client = **opened;
  const tg::Session& session = client.session();
  for (bool spoke = false; !session.closure(); client.Poll()) {
    client.Wait(16ms);
    if (spoke || !session.IsConnected(session.seat())) continue;
    client.Say({.text = "hello"});
    spoke = true;
  }
  EXPECT(session.closure()->reason == tg::CloseReason::kFinished && listener.heard == "hello");
  EXPECT(session.team() == 1 && session.OpenRewind(1s).has_value());
  std::printf("checksum %016" PRIx64 "\n", session.confirmed()->Checksum());
}

void Host(const std::filesystem::path& compiled, const tg::Registry& registry) {
  // Its source is beside it, and imports editors' files.
  const tg::LoadedPack loaded = tg::LoadPack(compiled.parent_path() / "pack", registry);
  for (const tg::Diagnostic& error : loaded.errors) std::cerr << error.ToString() << '\n';
  EXPECT(loaded.pack != nullptr);
  Simulate(loaded.pack);

  auto server = tg::Server::Open({.pack = loaded.pack,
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
  tg::Registry registry;
  registry.Add(tg::ActionSpec{.name = "swap", .run = [](const tg::ActionCall&) { return true; }});
  if (argc != 3 || std::string_view(argv[1]) != "host") return tg::Main(argc, argv, registry);
  Host(argv[2], registry);
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
