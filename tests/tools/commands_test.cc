// The commands that serve, play, replay and measure, as a user runs them.
#include "tests/process/support.h"
#include "tests/proto/replay/record.h"
#include "tools/cli/bench/bench.h"

namespace tickgate {
namespace {

class Commands : public testing::Test {
 protected:
  std::string Save(const std::string& name, Bytes bytes) {
    WriteFile(folder() / name, bytes);
    return folder() / name;
  }

  std::string Dump(const std::string& name, const std::vector<Frame>& frames) {
    Simulation simulation(ArenaPack(), setup(), Side::kClient);
    for (const Frame& frame : frames) simulation.Step(frame);
    std::vector<uint8_t> state;
    simulation.Save(Side::kClient, state);
    return Save(name, EncodeStateDump(HeaderFor(setup()), simulation.next_frame(), state));
  }

  const std::filesystem::path& folder() const { return folder_.path(); }
  const tickgate::Setup& setup() const { return match_.simulation().setup(); }
  std::vector<Frame> Play(size_t frames) { return match_.Play(frames); }

 private:
  TemporaryFolder folder_;
  BotMatch match_{3};
};

TEST_F(Commands, BadUsageIsNamedAndExitsWithTwo) {
  const std::string file = Save("file", {});
  const std::string short_key = Save("key", std::vector<uint8_t>(15, 'k'));
  const std::string any = "127.0.0.1:0";
  const std::vector<std::pair<Arguments, std::string>> cases = {
      {{"frobnicate"}, "frobnicate"},
      {{"demo", "--hz", "0"}, "--hz"},
      {{"demo", "--hz", "29.97"}, "--hz"},
      {{"demo", "--seconds", "nan"}, "--seconds"},
      {{"demo", "--seconds", "-1"}, "--seconds"},
      {{"demo", "--loss-percent", "101"}, "--loss-percent"},
      {{"demo", "--players", "129"}, "--players"},
      {{"demo", "--pack", folder() / "missing.yaml"}, "missing.yaml"},
      {{"demo", "--data", file}, "can't keep data in " + file},
      {{"bots", "--matches", "-1"}, "--matches"},
      {{"bots", "--via", "7777"}, "--via"},
      {{"bots", "--tokens", file}, "holds no connect token"},
      {{"bots", "--tokens", short_key}, "key:1: not a connect token"},
      {{"bots", "--tokens", folder()}, "can't read"},
      {{"bots", "--tokens", file, "--hz", "60"}, "excludes"},
      {{"serve", "--listen", "127.0.0.1:65536"}, "--listen"},
      {{"serve", "--listen", "::1:7777"}, "[::1]:7777"},
      {{"serve", "--threads", "0"}, "--threads"},
      {{"serve", "--listen", "127.0.0.1:65535", "--threads", "2"}, "2 threads need"},
      {{"serve", "--listen", any, "--admin", "0.0.0.0:0"}, "only with a bearer key"},
      {{"serve", "--admin-key-file", short_key}, "at least 16 characters"},
      {{"serve", "--admin-key-file", file}, "holds no admin key"},
      {{"serve", "--admin-key-file", folder()}, "can't read"},
      {{"replay"}, "FILE"},
      {{"replay", folder() / "missing.tgr"}, "missing.tgr: No such file"},
      {{"replay", folder()}, "isn't a regular file"},
      {{"replay", file, "--hz", "0"}, "--hz"},
      {{"replay", file, "--hz", "1001"}, "--hz"},
      {{"replay", file, "--events", "--frame", "1"}, "excludes"},
      {{"diff", file, file}, "isn't a tickgate replay"},
      {{"bench", "--hz", "30,1001"}, "--hz"},
      {{"bench", "--out", file}, "can't create " + file},
  };
  for (const auto& [arguments, named] : cases) {
    const Finished run = RunProgram(arguments);
    EXPECT_EQ(run.status, 2) << named;
    EXPECT_EQ(run.out, "") << named;
    EXPECT_TRUE(Holds(run.err, named));
  }
}

TEST_F(Commands, ADamagedReplayFailsToVerify) {
  RecordedMatch match = RecordFrames(setup(), Play(60));
  const Finished whole = RunProgram({"replay", "--json", Save("whole.tgr", match.journal)});
  EXPECT_EQ(whole.status, 0);
  EXPECT_EQ(whole.json()["checksum"], HashText(match.checksums.back()));

  for (const size_t at : {size_t{0}, size_t{100}, match.journal.size() - 300}) {
    match.journal[at] ^= 1U;
    const Finished damaged = RunProgram({"replay", "--json", Save("damaged.tgr", match.journal)});
    EXPECT_EQ(damaged.status, 1);
    EXPECT_EQ(damaged.json()["verified"], false);
    EXPECT_TRUE(Holds(damaged.err, "damaged.tgr doesn't verify"));
    match.journal[at] ^= 1U;
  }
}

TEST_F(Commands, ReplayShowsTheUnitsOfOneFrame) {
  const RecordedMatch match = RecordFrames(setup(), Play(60));
  const std::string file = Save("match.tgr", match.journal);
  Json shown = RunProgram({"replay", "--json", "--frame", "20", file}).json();
  EXPECT_EQ(shown["checksum"], HashText(match.checksums[20]));
  EXPECT_GE(shown["units"].size(), BotMatch::kSeats);
  EXPECT_TRUE(Holds(RunProgram({"replay", "--frame", "61", file}).err, "ends at frame 60"));
}

TEST_F(Commands, ReplayCutsAnUnfinishedJournalAsFarAsItGoes) {
  std::vector<uint8_t> journal = RecordFrames(setup(), Play(61)).journal;
  const Json whole = RunProgram({"replay", "--json", Save("whole.tgr", journal)}).json();
  journal.pop_back();
  const std::string file = Save("unfinished.tgr", journal);
  const Finished run = RunProgram({"replay", "--json", "--hz", "7", file});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.json()["verified"], false);
  EXPECT_EQ(run.json()["frames"], 15);
  EXPECT_EQ(run.json()["digest"], whole["digest"]);
  EXPECT_EQ(RunProgram({"replay", "--json", "--hz", "7", "--frame", "8", file}).json()["units"],
            RunProgram({"replay", "--json", "--frame", "31", file}).json()["units"]);
}

TEST_F(Commands, ReplayPrintsEventsAsATable) {
  const std::string file = Save("match.tgr", RecordFrames(setup(), Play(30)).journal);
  const Finished run = RunProgram({"replay", "--events", file});
  EXPECT_EQ(run.status, 0);
  EXPECT_TRUE(run.out.starts_with(" frame  time ")) << run.out;
  EXPECT_TRUE(Holds(run.out, "frame 29 at 30 Hz"));
  EXPECT_TRUE(Holds(run.out, ": execute\n"));
}

TEST_F(Commands, DiffNamesTheFirstFrameAndFieldThatDiffer) {
  std::vector<Frame> frames = Play(60);
  const std::string played = Save("a.tgr", RecordFrames(setup(), frames).journal);
  const std::string true_state = Dump("a.tgs", frames);
  const std::string shorter =
      Save("short.tgr", RecordFrames(setup(), {frames.begin(), frames.begin() + 50}).journal);
  frames[40].messages.clear();
  const std::string altered = Save("b.tgr", RecordFrames(setup(), frames).journal);
  const std::string altered_state = Dump("b.tgs", frames);

  const auto diff = [](const std::string& a, const std::string& b, int status) {
    const Finished run = RunProgram({"diff", "--json", a, b});
    EXPECT_EQ(run.status, status) << run.err;
    return run.json();
  };
  EXPECT_EQ(diff(played, played, 0), Json({{"same", true}, {"frame", 60}}));
  EXPECT_EQ(diff(played, true_state, 0)["same"], true);
  Json found = diff(played, altered, 1);
  EXPECT_EQ(found["frame"], 41);
  EXPECT_NE(found["field"], "");
  EXPECT_NE(found["a"], found["b"]);
  EXPECT_EQ(diff(true_state, altered_state, 1), diff(played, altered_state, 1));
  EXPECT_EQ(diff(played, shorter, 1)["frame"], 50);
  EXPECT_EQ(diff(played, shorter, 1)["b"], "ended");

  const std::string slower = Save("slow.tgr", RecordFight(5, /*hz=*/20).journal);
  EXPECT_TRUE(Holds(RunProgram({"diff", played, slower}).err, "tick rates or line-ups differ"));
}

TEST_F(Commands, BenchWritesARowAndABarForEachRate) {
  const Finished bench = RunProgram({"bench", "--json", "--hz", "20,60", "--seconds", "0.5",
                                     "--matches", "2", "--players", "2", "--out", folder()});
  ASSERT_EQ(bench.status, 0) << bench.err;
  Json rates = bench.json()["rates"];
  ASSERT_EQ(rates.size(), 2);
  EXPECT_EQ(rates[1]["hz"], 60);
  EXPECT_GT(rates[1]["cpu_us_per_player_tick"], 0);
  EXPECT_GT(rates[1]["lateness_p99_ms"], 0);
  EXPECT_GE(rates[1]["confirm_p99_ms"], rates[1]["confirm_p50_ms"]);
  EXPECT_GT(rates[1]["ip_bytes_per_player_tick"], 28);
  EXPECT_EQ(Json::parse(ReadFile(folder() / "bench.json")), bench.json());
  EXPECT_TRUE(Holds(ReadFile(folder() / "bench.svg"), ">60 Hz<"));
}

TEST_F(Commands, BenchAddsTheMobaInMidGameToTheArenasRates) {
  const Finished bench =
      RunProgram({"bench", "--json", "--seconds", "0.5", "--matches", "1", "--out", folder()});
  ASSERT_EQ(bench.status, 0) << bench.err;
  EXPECT_EQ(bench.json()["rates"].size(), kBenchRates.size());
  EXPECT_GT(bench.json()["moba"]["cpu_ms_per_match_second"], 0);
  EXPECT_GT(bench.json()["moba"]["confirm_p50_ms"], 0);
  EXPECT_TRUE(Holds(ReadFile(folder() / "bench.svg"), ">MOBA<"));
}

TEST(BenchFigures, AreWorkedOutFromTheRiseInTheMetrics) {
  const std::string bucket = "tickgate_tick_lateness_seconds_bucket{le=\"";
  const Readings readings{.idle = {{"tickgate_memory_bytes", 1024 * 1000}},
                          .first = {{"tickgate_player_ticks_total", 500},
                                    {"tickgate_cpu_seconds_total", 1},
                                    {bucket + "0.001\"}", 10},
                                    {bucket + "0.002\"}", 10},
                                    {bucket + "+Inf\"}", 50}},
                          .last = {{"tickgate_player_ticks_total", 30'500},
                                   {"tickgate_cpu_seconds_total", 1.3},
                                   {"tickgate_memory_bytes", 1024 * 6000},
                                   {"tickgate_packets_sent_total", 30'000},
                                   {"tickgate_packets_received_total", 30'000},
                                   {"tickgate_sent_bytes_total", 3'000'000},
                                   {bucket + "0.001\"}", 90},
                                   {bucket + "0.002\"}", 110},
                                   {bucket + "+Inf\"}", 150}},
                          .seconds = 2};
  const Result<RateFigures> figures = Figure(readings, 50, {.players = 10, .hz = 30});
  EXPECT_NEAR(figures->cpu_us_per_player_tick, 10, 1e-9);
  EXPECT_NEAR(figures->cpu_ms_per_match_second, 3, 1e-9);
  EXPECT_NEAR(figures->matches_per_core, 1000.0 / 3, 1e-9);
  EXPECT_NEAR(figures->lateness_p50_ms, 0.625, 1e-9);
  EXPECT_NEAR(figures->lateness_p99_ms, 1.95, 1e-9);
  EXPECT_EQ(figures->ip_bytes_per_player_tick, 156);
  EXPECT_EQ(figures->kib_per_match, 100);
  EXPECT_EQ(figures->delivered, 1);
  EXPECT_FALSE(Figure({}, 50, {}).ok());
}

TEST(BenchChart, ItsCaptionStaysText) {
  const std::vector<RateFigures> rates = {{.hz = 30}};
  EXPECT_TRUE(Holds(BenchChart(rates, "<script>&"), ">&lt;script&gt;&amp;<"));
}

}  // namespace
}  // namespace tickgate
