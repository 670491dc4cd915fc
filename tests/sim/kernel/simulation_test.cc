// What a server and a client see of the simulation, beyond what a scenario can drive.
#include "sim/simulation.h"

#include <set>

#include <gtest/gtest.h>

#include "sim/cue_sampler.h"
#include "sim/lookup.h"
#include "tests/sim/kernel/support.h"

namespace tickgate {
namespace {

class Match : public testing::Test {
 protected:
  Message Press(uint32_t seat, const char* name) const {
    return {.seat = {seat}, .name = pack->Find<MessageDef>(name), .aim = At(1, 0)};
  }
  void Step(std::vector<Message> messages = {}, std::vector<Presence> presence = {}) {
    Frame frame = NextFrame(server, std::move(messages));
    frame.presence = std::move(presence);
    server.Seal(frame, &log);
    client.Step(frame);
    ASSERT_EQ(client.Checksum(), server.Checksum());
  }
  int64_t Read(const char* attribute) const {
    return client.Attribute(client.HeroOf({0}), pack->Find<AttributeName>(attribute)).ToInt();
  }

  std::shared_ptr<const Pack> pack = PackAt("tests/sim/kernel/packs/seats.yaml");
  tickgate::Setup setup = *MakeSetup(*pack, std::vector<SeatChoice>(3), 10, 5);
  Simulation server{pack, setup, Side::kServer};
  Simulation client{pack, setup, Side::kClient};
  EventLog log;
};

TEST_F(Match, ASeatSendsOnlyWhatItMayForItsOwnUnits) {
  Step({Press(0, "summon")});
  std::vector<UnitView> units;
  server.ListUnits(units);
  Message own = Press(0, "wave");
  own.unit = units.back().handle;
  Message stolen = own;
  stolen.seat = {1};
  Message unknown = Press(0, "wave");
  unknown.name = {9999};
  Message beyond_the_pet = Press(0, "point");
  beyond_the_pet.unit = own.unit;
  const std::vector<Message> refused = {stolen, unknown, beyond_the_pet, Press(0, "cheat"),
                                        Press(3, "wave")};
  for (const Message& message : refused) EXPECT_FALSE(server.MaySend(message));
  log.events.clear();
  Step(refused);
  EXPECT_TRUE(log.events.empty());
  Step({own});
  EXPECT_EQ(log.Count(EventKind::kCue, "wave"), 1);
}

TEST(AWaitingMatch, HasItsSlotsItsSightAndItsStealth) {
  const auto pack = PackFrom(
      "{format: 1, messages: {q: {slot: true}}, skills: {k: {tree: {cue: k}}}, units: {hero: "
      "{sight: 100000, stealth: true, slots: {q: k}, controls: q}}}");
  const Simulation waiting(pack, *MakeSetup(*pack, std::vector<SeatChoice>(2), 10, 5),
                           Side::kClient);
  const UnitView hero = *waiting.FindUnit(waiting.HeroOf({0}));
  EXPECT_EQ(waiting.Blocked(hero.handle, pack->Find<MessageDef>("q")), Reason::kNone);
  EXPECT_TRUE(waiting.Sees(hero.team, hero.position));
  EXPECT_FALSE(waiting.Sees(hero.team, waiting.HeroOf({1})));
}

TEST_F(Match, TiesFavourNoSeat) {
  int firsts[3] = {};
  for (int i = 0; i < 900; ++i) {
    log.events.clear();
    Step({Press(0, "wave"), Press(1, "wave"), Press(2, "wave")});
    const auto first = std::ranges::find(log.events, EventKind::kCue, &Event::kind);
    ++firsts[first->unit.slot];
  }
  for (const int count : firsts) EXPECT_NEAR(count, 300, 50);
}

TEST_F(Match, TheSeedDrawsTheTies) {
  std::set<uint32_t> firsts;
  for (setup.seed = 0; setup.seed < 20; ++setup.seed) {
    log.events.clear();
    Simulation(pack, setup, Side::kClient)
        .Step({.messages = {Press(0, "wave"), Press(1, "wave"), Press(2, "wave")}}, &log);
    firsts.insert(std::ranges::find(log.events, EventKind::kCue, &Event::kind)->unit.slot);
  }
  EXPECT_EQ(firsts.size(), 3);
}

TEST_F(Match, AStepReadsAllOfItsFramesMessages) {
  Step(std::vector(kMaxMessagesPerFrame + 1, Press(0, "wave")));
  EXPECT_EQ(log.Count(EventKind::kCue, "wave"), kMaxMessagesPerFrame + 1);
}

TEST_F(Match, ADroppedPlayersWaitingPressIsWithdrawn) {
  Step({Press(0, "wish")}, {{{0}, true}});
  Step({}, {{{0}, false}});
  EXPECT_EQ(std::ranges::count(log.events, Reason::kReleased, &Event::reason), 1);
}

TEST_F(Match, ADroppedPlayerLetsGoAndTheStandInPlaysUntilItIsBack) {
  Step({Press(0, "block"), Press(0, "walk")}, {{{0}, true}});
  EXPECT_EQ(Read("blocking"), 1);
  Step({}, {{{0}, false}});
  EXPECT_EQ(Read("blocking"), 0);
  const Vec2 stopped_at = client.FindUnit(client.HeroOf({0}))->position;
  for (int i = 0; i < 6; ++i) Step({}, {{{0}, false}});
  EXPECT_EQ(log.Count(EventKind::kCue, "wave"), 4);
  Step({}, {{{0}, true}});
  for (int i = 0; i < 6; ++i) Step();
  EXPECT_EQ(log.Count(EventKind::kCue, "wave"), 4);
  EXPECT_EQ(client.FindUnit(client.HeroOf({0}))->position, stopped_at);
}

TEST_F(Match, AUnitThatHatchesFromASeatsEggObeysThatSeat) {
  Step({Press(1, "lay")});
  for (int i = 0; i < 3; ++i) Step();
  std::vector<UnitView> units;
  server.ListUnits(units);
  ASSERT_EQ(units.back().type_name, "pet");
  EXPECT_EQ(units.back().seat, Seat{1});
  EXPECT_EQ(log.Count(EventKind::kCue, "bark"), 0);
}

TEST_F(Match, AUnitThatSpawnsWhileItsPlayerIsAwayGetsItsStandIn) {
  Step({Press(0, "lay")});
  Step({}, {{{0}, false}});
  for (int i = 0; i < 2; ++i) Step();
  EXPECT_EQ(log.Count(EventKind::kCue, "bark"), 1);
}

TEST_F(Match, AServerClipLandsForEveryoneInItsOwnFrame) {
  Step({Press(0, "secret")});
  EXPECT_FALSE(server.effects().empty());
  EXPECT_GT(Read("gold"), 0);
}

TEST_F(Match, APredictionAssumesThatTheServerFindsNothing) {
  client.Step(NextFrame(client, {Press(0, "secret")}));
  EXPECT_EQ(Read("gold"), 0);
}

TEST_F(Match, TheServersRollsLeaveTheUnitsOwnAlone) {
  Step({Press(0, "gamble")});
  const int64_t undisturbed = Read("luck");
  server = {pack, setup, Side::kServer};
  client = {pack, setup, Side::kClient};
  Step({Press(0, "secret"), Press(0, "gamble")});
  EXPECT_GT(Read("gold"), 0);
  EXPECT_EQ(Read("luck"), undisturbed);
}

TEST_F(Match, APlayerGoesAtATimeWithinTheFrame) {
  Step({Press(0, "walk")}, {{{0}, true}});
  const Fixed start = client.FindUnit(client.HeroOf({0}))->position.x;
  Step({}, {{{0}, false, EarlyOf(Milliseconds(25), setup.hz)}});
  EXPECT_EQ(client.FindUnit(client.HeroOf({0}))->position.x - start, Fixed{Fixed::kOne / 4});
}

TEST_F(Match, AStampFromBeforeItsFrameTakesTheFramesFirstFlick) {
  Step();
  Message wave = Press(0, "wave");
  wave.early = UINT32_MAX;
  Step({wave});
  EXPECT_EQ(log.events.back().name, "wave");
  EXPECT_EQ(log.events.back().time, ToTime(Flicks{1}, setup.hz));
}

TEST_F(Match, TeamsThatReachTheScoreAtOneInstantDraw) {
  Step();
  std::vector<Message> points = {Press(0, "point"), Press(0, "point"), Press(1, "point"),
                                 Press(1, "point")};
  for (Message& point : points) point.early = EarlyOf(Milliseconds(25), setup.hz);
  Step(points);
  EXPECT_TRUE(client.decided());
  EXPECT_EQ(client.outcome().winner, std::nullopt);
  EXPECT_EQ(client.time(), Milliseconds(25));
}

TEST_F(Match, TheFirstTeamToTheScoreWinsAndUntilThenTheLeader) {
  EXPECT_EQ(server.outcome().winner, std::nullopt);
  Step({Press(1, "point")});
  EXPECT_EQ(server.outcome().winner, 2);
  EXPECT_FALSE(server.decided());
  Step({Press(2, "point"), Press(2, "point")});
  Step({Press(1, "point"), Press(1, "point")});
  EXPECT_TRUE(server.decided());
  EXPECT_EQ(server.outcome().winner, 3);
}

TEST_F(Match, RenderCuesAreSampledBetweenTicks) {
  Step({Press(0, "show")});
  CueSampler sampler;
  client.Step(NextFrame(server), &sampler);
  EventLog played;
  sampler.Sample({kTimePerFrame / 2}, played);
  sampler.Sample({kTimePerFrame / 2}, played);
  ASSERT_EQ(played.events.size(), 1);
  EXPECT_EQ(played.events[0].name, "early");
  sampler.Sample({kTimePerFrame * 6 / 10}, played);
  EXPECT_EQ(played.Count(EventKind::kCue, "late"), 1);
}

TEST_F(Match, AComparisonNamesTheUnitAndTheField) {
  EXPECT_EQ(client.Compare(server), std::nullopt);
  server.Step(NextFrame(server, {Press(1, "block")}));
  client.Step({.number = client.next_frame()});
  const Difference difference = server.Compare(client).value();
  EXPECT_EQ(difference.unit, server.HeroOf({1}));
  EXPECT_EQ(difference.unit_type, "hero");
  EXPECT_EQ(difference.field, "attributes.blocking");
  EXPECT_EQ(difference.ours, "1");
  EXPECT_EQ(difference.theirs, "0");
}

TEST_F(Match, ASnapshotOfAnotherVersionIsRefusedByName) {
  std::vector<uint8_t> bytes;
  server.Save(Side::kClient, bytes);
  bytes[0] = 9;
  EXPECT_EQ(client.Restore(bytes).value().message,
            "the snapshot's format is version 9, and this program reads version 2");
}

TEST(Conditions, ASharedOneIsEvaluatedOnceWhileNothingChanges) {
  int calls = 0;
  Registry registry;
  registry.Add(FunctionSpec{.name = "probe",
                            .run = [&](const FunctionCall&) { return Value::Of(++calls < 0); }});
  Simulation simulation(PackAt("tests/sim/kernel/packs/shared_condition.yaml", registry),
                        {.hz = 10, .units = {{UnitTypeId{0}}}}, Side::kClient);
  simulation.Step(NextFrame(simulation));
  calls = 0;
  for (int i = 0; i < 20; ++i) simulation.Step(NextFrame(simulation));
  EXPECT_EQ(calls, 60) << "once for each sample";
}

TEST(Extensions, AnActionReadsEachKindOfArgumentAndSetsAnAttributeWithinItsBounds) {
  Registry registry;
  registry.Add(ActionSpec{
      .name = "brew",
      .parameters = {{"into", Kind::kText},
                     {"strong", Kind::kFlag},
                     {.name = "taste", .kind = Kind::kChoice, .choices = {"sweet", "sour"}},
                     {"amount", Kind::kNumber}},
      .run = [](const ActionCall& call) {
        EXPECT_TRUE(call.Flag(1));
        EXPECT_EQ(call.Choice(2), 1);
        EXPECT_EQ(call.Text(2), "sour");
        call.SetAttribute(call.self(), call.Text(0), call.Number(3));
        return true;
      }});
  const auto pack = PackAt("tests/sim/kernel/packs/brewing.yaml", registry);
  const UnitTypeId witch = FindUnitType(*pack, "witch");
  Simulation simulation(pack, {.seats = 1, .units = {{witch}}}, Side::kClient);
  simulation.Step(NextFrame(simulation, {{.seat = {0}, .name = FindButton(*pack, "stir")}}));
  EXPECT_EQ(simulation.Attribute(simulation.HeroOf({0}), FindAttribute(*pack, witch, "mana")),
            Fixed::FromInt(50));
}

TEST(Heroes, ThatArePickedTakeTheSeat) {
  const auto pack = PackAt("tests/sim/kernel/packs/draft.yaml");
  Simulation world(pack, *MakeSetup(*pack, std::vector<SeatChoice>(2), 30, 0), Side::kServer);
  const MessageId pick = FindButton(*pack, "pick");
  using Names = std::vector<std::string_view>;
  EXPECT_EQ(world.Choices(world.HeroOf({1}), pick), (Names{"brute", "mage"}));
  world.Step(NextFrame(world, {{.seat = {0}, .name = pick, .choice = FindChoice(*pack, "mage")},
                               {.seat = {1}, .name = pick, .choice = FindChoice(*pack, "ward")}}));
  EXPECT_EQ(world.FindUnit(world.HeroOf({0}))->type_name, "mage");
  EXPECT_EQ(world.Choices(world.HeroOf({1}), pick), Names{"brute"});
  EXPECT_FALSE(world.MaySend({.seat = {0}, .name = pick}));
  EXPECT_TRUE(world.MaySend({.seat = {0}, .name = FindButton(*pack, "first")}));
  EXPECT_EQ(world.Slots(world.HeroOf({0})).at(0).skill, "ward");
  const std::vector<AttributeView> stats = world.Stats({0});
  ASSERT_EQ(stats.size(), 2);
  EXPECT_EQ(std::tuple(stats[0].name, stats[0].value.ToInt(), stats[1].value.ToInt()),
            std::tuple("health", 100, 2));
}

TEST(Setups, OfTheFirstRulesRefuseAPackWithLaterWords) {
  const auto is_refused = [](const std::string& keys) {
    const auto pack = PackFrom("{format: 1, damage: {d: {attribute: hp}}, skills: {k: {}}, " +
                               keys + ", units: {u: {attributes: {hp: 1}}}}");
    return CheckSetup(*pack, {.rules = 1}).has_value();
  };
  for (const char* keys :
       {"messages: {m: {slot: true}}", "messages: {m: {aim: vector}}",
        "messages: {m: {do: {heal: 1}}}", "messages: {m: {do: {cast: {skill: k, free: true}}}}",
        "messages: {m: {if: k}}", "messages: {m: {do: [{let: {v: 1}}, {cast: var.v}]}}",
        "timelines: {t: {speed: 2}}", "statuses: {s: {team: 2}}",
        "statuses: {s: {hooks: {when: before_status, do: {cue: c}}}}"}) {
    EXPECT_TRUE(is_refused(keys)) << keys;
  }
  EXPECT_FALSE(
      is_refused("statuses: {s: {hooks: {when: healed, do: [{emit: healed}, {cast: k}]}}}"));
}

TEST(Setups, DealSeatsToTeamsInTurnAndNameWhatIsWrong) {
  const auto pack = PackAt("examples/arena");
  const tickgate::Setup setup = *MakeSetup(*pack, std::vector<SeatChoice>(128), 30, 0);
  EXPECT_EQ(std::ranges::count(setup.units, 1, &Placement::team), 64);
  const auto error_of = [&](const SeatChoice& seat, int32_t hz) {
    return MakeSetup(*pack, {&seat, 1}, hz, 0).error().message;
  };
  EXPECT_EQ(error_of({"wolf"}, 30),
            "unknown hero \"wolf\"; this seat can play knight, pyromancer, warden");
  EXPECT_EQ(error_of({"", 3}, 30), "team 3 is not one that seats can join");
  EXPECT_EQ(error_of({}, 1001), "hz must be from 1 to 1000");
}

TEST(Setups, GetMoreRoomForMoreSeatsUnlessThePackFixesIt) {
  EXPECT_EQ(LimitsFor(*PackFrom("format: 1"), 10).units, 512);
  EXPECT_EQ(LimitsFor(*PackFrom("format: 1"), 1000).units, 4000);
  EXPECT_EQ(LimitsFor(*PackFrom("{format: 1, limits: {units: 20}}"), 1000).units, 20);
  EXPECT_EQ(LimitsFor(*PackFrom("{format: 1, limits: {units: 20, seats: 2}}"), 3).clips, 480);
}

}  // namespace
}  // namespace tickgate
