// The real store, book, resumer and dispatcher, on a virtual clock and a simulated disk. From one
// seed an operator acts and the disk fails. Before every call to the disk, a second server starts
// on what a power cut would leave, and must keep every promise that the first has made.
#include <deque>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "proto/replay/player.h"
#include "server/host/common/hex_text.h"
#include "server/host/common/log.h"
#include "server/host/shard/match_book.h"
#include "server/host/shard/resumer.h"
#include "server/host/store/labels.h"
#include "server/match/saved.h"
#include "sim/authoring/load.h"
#include "tests/server/host/simulated_disk.h"

namespace tickgate {
namespace {

using namespace std::chrono_literals;

constexpr const char* kData = "/data";
constexpr int32_t kRate = 10;

const Registry& PlainRegistry() {
  static const Registry registry;
  return registry;
}

MatchConfig TwoSeats(MatchId match, Duration length) {
  static const auto pack =
      LoadPack(TICKGATE_SOURCE_DIR "/tests/server/match/stand_in.yaml", PlainRegistry()).pack;
  MatchConfig config{.id = match,
                     .pack = pack,
                     .setup = *MakeSetup(*pack, std::vector<SeatChoice>(2), kRate, 1),
                     .wait = {},
                     .checkpoint_interval = 1s};
  if (match.value % 2 == 0) config.labels = MakeLabels({{"external_id", "its label"}});
  SetLength(config, length);
  return config;
}

class VirtualScheduler final : public Scheduler {
 public:
  Instant Now() const override { return now; }
  void At(Instant when, std::function<void()> task) override {
    tasks_.emplace(when, std::move(task));
  }
  void Finish() override {
    while (!tasks_.empty() && tasks_.begin()->first <= now) {
      tasks_.extract(tasks_.begin()).mapped()();
    }
  }

  Instant now;

 private:
  std::multimap<Instant, std::function<void()>> tasks_;
};

// What a shard joins together, with no thread and no socket.
class VirtualServer final : private DatagramSink {
 public:
  explicit VirtualServer(Disk& disk)
      : store(std::move(*MatchStore::Open(kData, PlainRegistry(), {}, {&disk, work, work, work}))),
        book(*store, {[] {}}),
        dispatcher({.entropy = {}}, *this, book),
        resumer_(*store, dispatcher, *work, [this](MatchId match) {
          resumer_.Deliver(match, [this](Resumer::Rebuilt rebuilt) {
            if (rebuilt.match == nullptr) return;
            book.Enter(rebuilt.config);
            dispatcher.Adopt(std::move(rebuilt.match), std::move(rebuilt.journal), work->now);
          });
        }) {
    for (const MatchStore::Unfinished& each : store->ListUnfinished()) resumer_.Begin(each.match);
    work->Finish();
  }

  std::optional<std::string> ResultOf(MatchId match) {
    for (;; work->Finish()) {
      const Result<Results::Lookup> lookup = store->ResultOf(match);
      if (!lookup.ok()) return std::nullopt;
      if (!lookup->being_made) return lookup->result;
    }
  }

  std::shared_ptr<VirtualScheduler> work = std::make_shared<VirtualScheduler>();
  std::unique_ptr<MatchStore> store;
  MatchBook book;
  Dispatcher dispatcher;

 private:
  void Send(const PeerAddress& /*to*/, Bytes /*packet*/) override {}

  Resumer resumer_;
};

// What the admin API would have said of a match.
struct Promise {
  std::map<uint32_t, Key> tickets;  // Until anyone tries to withdraw them.
  std::set<uint32_t> withdrawn;
  std::optional<std::string> result;
  bool replay = false;
  int64_t frames = 0;  // Those that are a second old, on a disk that has worked since.
  std::map<int64_t, FrameNumber> messages;  // By the number in its aim.
  std::vector<std::string> events;
};
using Promises = std::map<MatchId, Promise>;

void ExpectVerified(MatchStore& store, MatchId match, const Promise& promise) {
  const Result<std::optional<FileBytes>> file = store.ReplayOf(match);
  ASSERT_TRUE(file.ok() && *file);
  Result<ReplayPlayer> player = ReplayPlayer::Open((*file)->bytes, PlainRegistry());
  ASSERT_TRUE(player.ok());
  std::map<int64_t, FrameNumber> messages;
  while (player->Step()) {
    for (const Message& message : player->frame().messages) {
      EXPECT_TRUE(messages.emplace(message.aim.x.raw, player->frame().number).second) << "twice";
    }
  }
  for (const auto& [number, frame] : promise.messages) {
    if (frame >= player->simulation().next_frame()) continue;
    EXPECT_TRUE(messages.contains(number) && messages[number] == frame) << "a message is lost";
  }
  EXPECT_TRUE(player->end()) << player->error()->message;
}

void ExpectAdmissions(Disk& disk, MatchId match, const Promise& promise) {
  const Admissions admissions =
      *DecodeAdmissions(SeatsFile::Read(disk, MatchPaths(kData, match).seats)->admissions);
  std::map<uint32_t, Key> working;
  for (const Ticket& ticket : admissions.tickets) {
    if (!ticket.withdrawn) working[ticket.number] = ticket.secret;
  }
  for (const auto& [number, secret] : promise.tickets) EXPECT_EQ(working[number], secret);
  for (const uint32_t number : promise.withdrawn) EXPECT_FALSE(working.contains(number));
}

std::vector<std::string> EventsOf(const EventFeed::Page& page, MatchId match) {
  std::vector<std::string> events;
  for (const FeedEvent& event : page.events) {
    if (event.match == match) events.push_back(event.json);
  }
  return events;
}

// By now every promised match has ended.
void ExpectEvents(const Promises& promises, VirtualServer& server) {
  server.work->Finish();
  const EventFeed::Page page = *server.store->feed().Read(0, SIZE_MAX);
  for (const auto& [match, promise] : promises) {
    std::vector<std::string> events = EventsOf(page, match);
    const auto is_end = [](const std::string& event) {
      return event.find(R"("type":"ended")") != event.npos;
    };
    ASSERT_EQ(std::ranges::count_if(events, is_end), 1) << MatchName(match);
    EXPECT_TRUE(is_end(events.back()));
    EXPECT_EQ(events.back().find("its label") != std::string::npos, match.value % 2 == 0);
    events.resize(promise.events.size());
    EXPECT_EQ(events, promise.events);
  }
  for (const FeedEvent& event : page.events) {
    EXPECT_TRUE(server.store->Knows(event.match)) << "the feed tells of a match that never was";
  }
}

void ExpectKept(const Promises& promises, Disk& disk) {
  VirtualServer server(disk);
  std::map<MatchId, std::optional<MatchStatus>> resumed;
  for (const MatchId match : server.dispatcher.List())
    resumed[match] = server.dispatcher.Status(match);
  // Time for the frames that promised messages are waiting for.
  for (int tick = 0; tick < 3; ++tick)
    server.dispatcher.Advance(server.work->now += DurationOf(1, kRate));
  for (const auto& [match, promise] : promises) {
    SCOPED_TRACE(MatchName(match));
    const std::optional<MatchStatus> status = resumed[match];
    if (status && status->phase != Phase::kEnded) {
      EXPECT_FALSE(promise.result || promise.replay) << "it runs again";
      EXPECT_GE(status->next_frame.value, promise.frames);
      ExpectAdmissions(disk, match, promise);
      // Whatever was cut from its journal, the rest goes on to make a sound replay.
      server.dispatcher.End(match, server.work->now);
      ExpectVerified(*server.store, match, promise);
      continue;
    }
    const std::optional<std::string> result = server.ResultOf(match);
    ASSERT_TRUE(result) << "it is lost";
    EXPECT_EQ(result, promise.result.value_or(*result));
    if (promise.replay) ExpectVerified(*server.store, match, promise);
  }
  ExpectEvents(promises, server);
  // A create that was never answered left a whole match or none.
  for (const Disk::Path& file : disk.List(kData)) {
    const MatchId match = *ParseMatchName(file.stem().string());
    EXPECT_TRUE(server.dispatcher.Status(match) || server.ResultOf(match)) << file;
  }
}

// One server's life, on the disk that the last one left.
class Life {
 public:
  struct Legacy {
    std::unique_ptr<SimulatedDisk> disk = std::make_unique<SimulatedDisk>();
    Promises promises;
  };

  Life(Legacy legacy, Random& random, bool faulty)
      : disk_(std::move(legacy.disk)), promises_(std::move(legacy.promises)), random_(random) {
    disk_->allow = [this](SimulatedDisk::Call call) { return BeforeCall(call); };
    server_.emplace(*disk_);
    faulty_ = faulty;
  }
  ~Life() {
    outage_ends_ = {};
    faulty_ = false;
    server_.reset();
  }

  // Gives what was left at one of its calls to the disk, by a power cut or a kill.
  Legacy Live() {
    for (int tick = 0; tick < 6 * kRate && !testing::Test::HasFailure(); ++tick) {
      if (faulty_ && Below(40) == 0) outage_ends_ = now() + 1500ms;
      if (Below(3) == 0) Act();
      Tick();
    }
    // Once the disk works, everything catches up by itself.
    faulty_ = false;
    while (now() < outage_ends_ + 1s || now() < last_failure_ + 1s) Tick();
    EXPECT_FALSE(server_->store->health().failing);
    return std::move(legacy_);
  }

  int cuts() const { return cuts_; }

 private:
  Instant now() const { return server_->work->now; }
  uint64_t Below(uint64_t count) { return random_.Next() % count; }

  bool BeforeCall(SimulatedDisk::Call call) {
    EXPECT_TRUE(!ticking_ || call == SimulatedDisk::Call::kWrite) << "a shard waits for the disk";
    if (testing::Test::HasFailure()) return true;
    ExpectKept(promises_, *disk_->AfterPowerCut(&random_));
    if (Below(++cuts_) == 0) {
      legacy_ = {Below(2) == 0 ? disk_->AfterKill() : disk_->AfterPowerCut(&random_), promises_};
    }
    if (outage_ends_ == Instant() && !faulty_) return true;
    const bool fails = now() < outage_ends_ || (faulty_ && Below(25) == 0);
    if (fails) last_failure_ = now();
    return !fails;
  }

  template <typename Call>
  auto OnShard(Call call) {
    ticking_ = true;
    auto answer = call(server_->dispatcher);
    ticking_ = false;
    return answer;
  }

  void Tick() {
    server_->work->now += DurationOf(1, kRate);
    for (; !sealed_.empty() && sealed_.front().when + 1s <= now(); sealed_.pop_front()) {
      const Sealed& old = sealed_.front();
      if (last_failure_ < old.when && promises_.contains(old.match)) {
        promises_[old.match].frames = old.frames;
      }
    }
    for (const MatchId match : OnShard([&](Dispatcher& dispatcher) {
           dispatcher.Advance(now());
           return dispatcher.List();
         })) {
      sealed_.push_back({now(), match, server_->dispatcher.Status(match)->next_frame.value});
    }
    server_->work->Finish();
  }

  void Create() {
    const MatchId match{random_.Next()};
    const MatchConfig config = TwoSeats(match, 1s + Below(80) * 100ms);
    Result<std::unique_ptr<Journal>> journal = server_->store->StartJournal(config, {});
    if (!journal.ok()) return;
    server_->book.Enter(config);
    const auto tokens = OnShard([&](Dispatcher& dispatcher) {
      return dispatcher.Create(config, std::move(*journal), now());
    });
    if (server_->store->Establish(config)) {
      EXPECT_TRUE(server_->store->health().failing);
      server_->dispatcher.Forget(config.id);
      server_->book.Forget(config.id);
      return;
    }
    Promise& promise = promises_[config.id];
    for (const ConnectToken& token : *tokens) promise.tickets[token.ticket] = token.secret;
  }

  // Seat 0 keeps its first token, and seat 1 loses one after another.
  void Withdraw(MatchId match, Promise& promise) {
    const auto old = promise.tickets.upper_bound(0);
    std::optional<uint32_t> number;
    if (old != promise.tickets.end()) number = promise.tickets.extract(old).key();
    const bool kick = Below(2) == 0;
    const Result<ConnectToken> token = OnShard([&](Dispatcher& dispatcher) {
      if (!kick) return dispatcher.IssueToken(match, Seat{1}, now());
      dispatcher.Kick(match, Seat{1}, now());
      return Result<ConnectToken>(Error{});
    });
    if (server_->store->Commit(match)) return;
    if (number) promise.withdrawn.insert(*number);
    if (token.ok()) promise.tickets[token->ticket] = token->secret;
  }

  void SendMessage(MatchId match, Promise& promise) {
    const auto number = static_cast<int64_t>(Below(uint64_t{1} << 40U));
    const AdminReceipt receipt = OnShard([&](Dispatcher& dispatcher) {
      return dispatcher.Send(match, {.message = {.aim = {{number}, {}}}, .seat = {0}});
    });
    ASSERT_EQ(receipt.verdict, AdminReceipt::Verdict::kAccepted);
    if (!server_->store->Commit(match)) promise.messages[number] = receipt.frame;
  }

  void Act() {
    if (promises_.empty() || (server_->dispatcher.match_count() < 3 && Below(3) == 0)) {
      return Create();
    }
    auto& [match, promise] =
        *std::next(promises_.begin(), static_cast<ptrdiff_t>(Below(promises_.size())));
    if (const auto page = server_->store->feed().Read(0, SIZE_MAX); page.ok()) {
      promise.events = EventsOf(*page, match);
    }
    const std::optional<MatchStatus> status = server_->dispatcher.Status(match);
    if (status && status->phase != Phase::kEnded) {
      if (Below(4) == 0) return SendMessage(match, promise);
      if (Below(6) > 0) return Withdraw(match, promise);
      OnShard([&, id = match](Dispatcher& dispatcher) { return dispatcher.End(id, now()); });
    }
    if (Below(2) == 0) {
      if (auto result = server_->ResultOf(match)) promise.result = result;
    } else if (const auto replay = server_->store->ReplayOf(match); replay.ok() && *replay) {
      // A server that died on a failing disk can leave a result whose journal has no end.
      promise.replay = promise.replay || status;
    }
  }

  struct Sealed {
    Instant when;
    MatchId match;
    int64_t frames = 0;
  };

  std::unique_ptr<SimulatedDisk> disk_;
  Promises promises_;
  Random& random_;
  Legacy legacy_;
  std::deque<Sealed> sealed_;
  Instant outage_ends_;
  Instant last_failure_ = Instant() - 1h;
  bool faulty_ = false;
  bool ticking_ = false;
  int cuts_ = 0;
  std::optional<VirtualServer> server_;
};

TEST(FailingDisk, IsTriedAgainThoughNothingElseHappens) {
  ConfigureLog(LogLevel::kNone, LogFormat::kText);
  SimulatedDisk disk;
  VirtualServer server(disk);
  const auto wait = [&](int count) {
    for (int second = 0; second < count; ++second) {
      server.work->now += 1s;
      server.work->Finish();
    }
  };
  const MatchConfig config = TwoSeats({7}, 10s);
  Result<std::unique_ptr<Journal>> journal = server.store->StartJournal(config, {});
  server.book.Enter(config);
  ASSERT_TRUE(server.dispatcher.Create(config, std::move(*journal), server.work->now).ok());
  ASSERT_FALSE(server.store->Establish(config));

  disk.allow = [](SimulatedDisk::Call) { return false; };
  server.dispatcher.End(config.id, server.work->now);
  wait(5);
  EXPECT_TRUE(server.store->health().failing);
  disk.allow = nullptr;
  wait(1);
  EXPECT_FALSE(server.store->health().failing);
  EXPECT_FALSE(disk.AfterPowerCut()->Lacks(MatchPaths(kData, config.id).result));
}

class PowerCut : public testing::TestWithParam<bool> {};

TEST_P(PowerCut, BetweenAnyTwoCallsBreaksNoPromise) {
  ConfigureLog(LogLevel::kNone, LogFormat::kText);
  const char* variable = std::getenv("POWER_CUT_SEEDS");
  const uint64_t seeds = variable != nullptr ? std::stoull(variable) : 4;
  int cuts = 0;
  for (uint64_t seed = 1; seed <= seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Random random{seed};
    Life::Legacy legacy;
    for (int generation = 0; generation < 3; ++generation) {
      Life life(std::move(legacy), random, /*faulty=*/GetParam());
      legacy = life.Live();
      cuts += life.cuts();
    }
  }
  RecordProperty("cuts", cuts);
  EXPECT_GT(cuts, 300 * seeds);
}

INSTANTIATE_TEST_SUITE_P(Store, PowerCut, testing::Bool(), [](const auto& faulty) {
  return std::string(faulty.param ? "FailingDisk" : "SoundDisk");
});

}  // namespace
}  // namespace tickgate
