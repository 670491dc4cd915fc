// What the admin API says is on the disk before it is said.
#include <atomic>

#include "server/host/common/hex_text.h"
#include "tests/server/host/simulated_disk.h"
#include "tests/server/host/support.h"

namespace tickgate {
namespace {

class Answers : public Host {
 protected:
  Answers() {
    ConfigureLog(LogLevel::kNone, LogFormat::kText);
    disk_.allow = [this](SimulatedDisk::Call call) {
      if (call == SimulatedDisk::Call::kSync && slow_) {
        ++waiting_;
        EXPECT_TRUE(Eventually([this] { return !slow_; }));
      }
      return !full_ || call == SimulatedDisk::Call::kOther;
    };
    platform_.disk = &disk_;
    Start();
    created_ = Json::parse(admin_.Ask(create_).body);
    path_ = "/v1/matches/" + created_.at("id").get<std::string>();
  }

  // The answer of a server that starts with only what has been synced.
  HttpAnswer AfterPowerCut(const HttpCall& call) {
    const std::unique_ptr<SimulatedDisk> left = disk_.AfterPowerCut();
    ServerOptions options = options_;
    options.public_address = server_->service().public_addresses().front();
    return RunningServer(options, {.disk = left.get()}, registry_).admin().Ask(call);
  }
  Json TokensAfterPowerCut() { return Json::parse(AfterPowerCut(create_).body)["tokens"]; }

  SimulatedDisk disk_;
  std::atomic<bool> full_ = false;
  std::atomic<bool> slow_ = false;  // No sync returns while it is set.
  std::atomic<int> waiting_ = 0;
  HttpCall create_{
      "POST", "/v1/matches", R"({"players": 3, "wait_seconds": 0})", {{"Idempotency-Key", "k"}}};
  Json created_;
  std::string path_;
};

TEST_F(Answers, EachOutlivesAPowerCut) {
  Json tokens = created_["tokens"];
  EXPECT_EQ(TokensAfterPowerCut(), tokens);
  admin_.Expect(200, "DELETE", path_ + "/seats/0");
  tokens[0] = nullptr;
  EXPECT_EQ(TokensAfterPowerCut(), tokens);
  admin_.Expect(201, "POST", path_ + "/seats/1/token");
  tokens[1] = nullptr;
  EXPECT_EQ(TokensAfterPowerCut(), tokens);

  admin_.AwaitFrames(1, 3);
  const Json paused = admin_.Expect(200, "POST", path_ + "/pause");
  EXPECT_EQ(Json::parse(AfterPowerCut({"GET", path_}).body), paused);
  const HttpCall message{"POST",
                         path_ + "/messages",
                         R"({"message": "walk", "seat": 0, "aim": [1, 0]})",
                         {{"Idempotency-Key", "m"}}};
  EXPECT_EQ(admin_.Ask(message).status, 202);
  HttpCall another = message;
  another.body = R"({"message": "walk", "seat": 1, "aim": [1, 0]})";
  EXPECT_EQ(AfterPowerCut(another).status, 422);
  const std::string result = admin_.Ask({"DELETE", path_}).body;
  const Json events = admin_.Expect(200, "GET", "/v1/events");
  EXPECT_EQ(events["events"].back()["result"], Json::parse(result));
  EXPECT_EQ(Json::parse(AfterPowerCut({"GET", "/v1/events"}).body), events);
  EXPECT_EQ(AfterPowerCut({"GET", path_}).body, result);
  EXPECT_EQ(AfterPowerCut({"GET", path_ + "/replay"}).status, 200);
}

TEST_F(Answers, JournalsAreSyncedSideBySideAndNoTickWaitsForThem) {
  for (int more = 0; more < 3; ++more) admin_.Create(R"({"players": 1, "wait_seconds": 0})");
  slow_ = true;
  EXPECT_TRUE(Eventually([&] { return waiting_ > 1; }));
  admin_.AwaitFrames(4, admin_.Expect(200, "GET", path_)["frame"].get<int>() + 10);
  EXPECT_GT(admin_.Metric("disk_sync_seconds"), 0);
  slow_ = false;
}

TEST_F(Answers, ADiskThatHangsStopsNeitherHealthChecksNorMetricsNorADrain) {
  admin_.AwaitFrames(1, 3);
  slow_ = true;
  std::future<Json> kicked = std::async(
      std::launch::async, [&] { return admin_.Expect(200, "DELETE", path_ + "/seats/0"); });
  EXPECT_EQ(kicked.wait_for(std::chrono::milliseconds(300)), std::future_status::timeout);
  admin_.Expect(200, "GET", "/healthz");
  server_->service().Drain();
  EXPECT_TRUE(Eventually([&] { return admin_.Metric("draining") == 1; }));
  EXPECT_EQ(kicked.wait_for(Duration()), std::future_status::timeout);
  slow_ = false;
  EXPECT_EQ(kicked.get()["id"], created_["id"]);
}

TEST(RouteThread, IsStuckOnlyWhileOneTaskLastsTooLong) {
  RouteThread thread;
  const auto later = [] { return std::chrono::steady_clock::now() + RouteThread::kLongestTask; };
  thread.Post([&] {
    EXPECT_FALSE(thread.IsStuck(later() - RouteThread::kLongestTask / 2));
    EXPECT_TRUE(thread.IsStuck(later()));
  });
  thread.Finish();
  EXPECT_FALSE(thread.IsStuck(later()));
}

TEST_F(Answers, NoneIsGivenThatTheDiskRefusesAndAllCatchUpLater) {
  admin_.AwaitFrames(1, 3);
  full_ = true;
  admin_.Expect(503, "DELETE", path_ + "/seats/0");
  EXPECT_TRUE(Holds(admin_.Expect(503, "GET", "/healthz")["error"], "can't record"));
  admin_.Expect(503, "POST", "/v1/matches", R"({"players": 2})");
  EXPECT_EQ(admin_.Metric("disk_failing"), 1);
  admin_.Expect(503, "DELETE", path_);
  ASSERT_TRUE(Eventually([&] { return admin_.Metric("matches") == 0; }));
  admin_.Expect(503, "GET", path_);
  admin_.Expect(503, "GET", path_ + "/replay");

  full_ = false;
  ASSERT_TRUE(Eventually([&] { return admin_.Ask({"GET", "/healthz"}).status == 200; }));
  const Json result = Json::parse(AfterPowerCut({"GET", path_}).body);
  EXPECT_EQ(result["end_reason"], "stopped");
  EXPECT_EQ(result["recoverable"], true);
}

TEST_F(Answers, ACreateThatFailsLeavesNothingAndMayBeRepeated) {
  admin_.Expect(200, "DELETE", path_);
  ASSERT_TRUE(Eventually([&] { return disk_.List(data_.path() / "resume").empty(); }));
  full_ = true;
  create_.headers = {{"Idempotency-Key", "another"}};
  EXPECT_EQ(admin_.Ask(create_).status, 503);
  admin_.Expect(503, "GET", "/healthz");
  EXPECT_EQ(admin_.Expect(200, "GET", "/v1/matches")["matches"], Json::array());
  EXPECT_TRUE(Eventually([&] { return disk_.List(data_.path()).size() == 1; }));

  full_ = false;
  EXPECT_TRUE(Eventually([&] { return admin_.Ask(create_).status == 201; }));
  EXPECT_EQ(admin_.Metric("matches"), 1);
}

TEST_F(Answers, ADrainWaitsForAResultThatTheDiskRefuses) {
  full_ = true;
  admin_.Expect(503, "DELETE", path_);
  ASSERT_TRUE(Eventually([&] { return admin_.Metric("matches") == 0; }));
  server_->service().Drain();
  ASSERT_TRUE(Eventually([&] { return admin_.Metric("draining") == 1; }));
  for (int asked = 0; asked < 20; ++asked) admin_.Expect(503, "GET", path_);
  full_ = false;
  EXPECT_TRUE(Eventually([&] { return !Fetch(admin_.address, {"GET", "/healthz"}).ok(); }));
  EXPECT_EQ(Json::parse(AfterPowerCut({"GET", path_}).body)["end_reason"], "stopped");
}

}  // namespace
}  // namespace tickgate
