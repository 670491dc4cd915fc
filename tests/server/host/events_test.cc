// The feed's files, and when the webhook tries what. tests/operations has both as a backend meets
// them.
#include <gtest/gtest.h>

#include "server/host/admin/feed_readers.h"
#include "server/host/admin/webhook_queue.h"
#include "server/host/store/event_feed.h"
#include "tests/server/host/simulated_disk.h"

namespace tickgate {
namespace {

using namespace std::chrono_literals;

// Its 30 events fill five files.
class Feed : public testing::Test {
 protected:
  Feed() {
    Reopen();
    for (uint64_t match = 0; match < 30; ++match) {
      cursors_.push_back(feed_->Add(
          {FeedEvent::Kind::kEnded, {match}, R"({"a":")" + std::string(50'000, 'a') + "\"}"}));
      EXPECT_FALSE(feed_->Commit(cursors_.back()));
    }
  }

  void Reopen() {
    feed_.reset();
    disk_ = disk_->AfterPowerCut();
    feed_ = std::move(*EventFeed::Open(*disk_, "/events"));
  }

  std::vector<uint64_t> ReadInPages() {
    std::vector<uint64_t> read;
    for (bool more = true; more;) {
      const EventFeed::Page page = *feed_->Read(read.empty() ? 0 : read.back(), 4);
      for (const FeedEvent& event : page.events) read.push_back(event.cursor);
      more = page.more;
    }
    return read;
  }

  std::unique_ptr<SimulatedDisk> disk_ = std::make_unique<SimulatedDisk>();
  std::unique_ptr<EventFeed> feed_;
  std::vector<uint64_t> cursors_;
};

TEST_F(Feed, IsReadInPagesAcrossItsFilesAndShowsOnlyWhatIsStored) {
  feed_->Add({FeedEvent::Kind::kCreated, {99}, R"({"a":1})"});
  EXPECT_EQ(ReadInPages(), cursors_);
  Reopen();
  EXPECT_EQ(disk_->List("/events").size(), 5);
  EXPECT_EQ(ReadInPages(), cursors_);
  EXPECT_TRUE(feed_->HadEnded({0}));
  EXPECT_FALSE(feed_->HadEnded({99}));
}

TEST_F(Feed, LosesOnlyTheEventThatIsDamaged) {
  const auto file = disk_->Open(disk_->List("/events").back(), Disk::Opening::kExisting);
  ASSERT_FALSE((*file)->Write(60'000, BytesOf("x")) || (*file)->Sync());
  Reopen();
  cursors_.erase(cursors_.begin() + 25);
  EXPECT_EQ(ReadInPages(), cursors_);
}

TEST_F(Feed, DeletesWhatIsPastALimitUnlessItIsOwedAndSaysSo) {
  feed_->Prune({.bytes = 1});
  EXPECT_EQ(ReadInPages(), cursors_);
  feed_->Spare(cursors_[8]);
  feed_->Prune({.bytes = 1});
  EXPECT_EQ(ReadInPages(), std::vector(cursors_.begin() + 6, cursors_.end()));
  EXPECT_TRUE(feed_->Read(cursors_[4], 1)->missed);
  EXPECT_FALSE(feed_->Read(cursors_[5], 1)->missed);

  feed_->Spare(UINT64_MAX);
  feed_->Prune({.age = 1h});
  EXPECT_EQ(ReadInPages().size(), 24);
  feed_->Prune({.age = -1h});
  EXPECT_TRUE(ReadInPages().empty());
  Reopen();
  EXPECT_EQ(feed_->last(), cursors_.back());
}

TEST_F(Feed, GivesAMatchsLifeFromItsLastCreation) {
  const uint64_t created = feed_->Add({FeedEvent::Kind::kCreated, {3}, R"({"a":1})"});
  ASSERT_FALSE(feed_->Commit(created));
  const uint64_t started = feed_->Add({FeedEvent::Kind::kStarted, {3}, R"({"a":1})"});
  std::map<uint64_t, std::vector<uint64_t>> found;
  for (const auto& [match, life] : feed_->LivesOf({{0}, {3}, {99}})) {
    for (const FeedEvent& event : life) found[match.value].push_back(event.cursor);
  }
  EXPECT_EQ(found, (decltype(found){{0, {cursors_[0]}}, {3, {created, started}}}));
  EXPECT_EQ(feed_->last_ending(), cursors_.back());
}

TEST(FeedReaders, AreOwedAnEndingUntilTheyHaveHadItOrHaveGone) {
  const Instant now;
  FeedReaders readers(15s, 30s);
  EXPECT_FALSE(readers.AreOwed(7, now));
  readers.Note(5, 0, now);
  EXPECT_FALSE(readers.AreOwed(0, now));
  EXPECT_TRUE(readers.AreOwed(7, now + 14s));
  EXPECT_FALSE(readers.AreOwed(7, now + 15s));
  readers.Note(7, 7, now + 10s);
  readers.Note(7, 7, now + 20s);
  EXPECT_TRUE(readers.AreOwed(7, now + 39s));
  EXPECT_FALSE(readers.AreOwed(7, now + 40s));

  FeedReaders of_a_pod(std::nullopt, 0s);
  of_a_pod.Note(5, 0, now);
  EXPECT_TRUE(of_a_pod.AreOwed(7, now + 24h));
}

class Owing : public testing::Test {
 protected:
  using Outcome = WebhookQueue::Outcome;

  // How long the next attempt waited.
  Duration Fail(Outcome outcome, Duration wait = {}) {
    const Instant before = std::exchange(now_, std::max(now_, queue_.deadline()));
    queue_.Settle(queue_.Take(now_).value(), outcome, wait, now_);
    return now_ - before;
  }

  Instant now_;
  WebhookQueue queue_{1};
};

TEST_F(Owing, MatchesGoSideBySideAndEachInOrder) {
  queue_.Add(1, {7}, false, now_);
  queue_.Add(2, {7}, true, now_);
  queue_.Add(3, {8}, false, now_);
  EXPECT_EQ(queue_.Take(now_), 1);
  EXPECT_EQ(queue_.Take(now_), 3);
  EXPECT_EQ(queue_.deadline(), kNoDeadline);
  // One that is refused holds up no other.
  queue_.Settle(1, Outcome::kRefused, {}, now_);
  EXPECT_EQ(queue_.Take(now_), 2);
  queue_.Settle(2, Outcome::kDelivered, {}, now_);
  EXPECT_EQ(queue_.endings(), 0);
  EXPECT_EQ(queue_.owed().size(), 2);
}

TEST_F(Owing, WaitsDoubleUpToTenMinutesAndEndAfterThreeDays) {
  queue_.Add(1, {7}, true, now_);
  Fail(Outcome::kRefused);
  for (Duration full = 1s; !queue_.owed().empty(); full = std::min<Duration>(2 * full, 10min)) {
    const Duration waited = Fail(Outcome::kRefused);
    ASSERT_LE(waited, full);
    ASSERT_GE(waited, full * 3 / 4);
  }
  EXPECT_GE(now_ - Instant(), 72h);
  EXPECT_LE(now_ - Instant(), 72h + 10min);
}

TEST_F(Owing, AReceiverThatIsDownGetsOneAtATimeAndTheWaitThatItAsksFor) {
  for (uint64_t cursor = 1; cursor <= 1000; ++cursor) queue_.Add(cursor, {cursor}, true, now_);
  for (int attempt = 0; attempt < 10; ++attempt) Fail(Outcome::kDown);
  EXPECT_GE(Fail(Outcome::kDown, 5min), 45s);
  EXPECT_EQ(Fail(Outcome::kDown), 5min);
  queue_.Hurry(now_);
  EXPECT_EQ(Fail(Outcome::kDown), 0s);
  EXPECT_LE(Fail(Outcome::kDelivered), 5s);
  size_t at_once = 0;
  while (queue_.Take(now_)) ++at_once;
  EXPECT_EQ(at_once, WebhookQueue::kMostAtOnce);
}

}  // namespace
}  // namespace tickgate
