// The client's copy of a match, given frames directly.
#include "client_stub/session/replica.h"

#include <gtest/gtest.h>

#include "proto/codec/frame_codec.h"
#include "proto/common/stamps.h"
#include "sim/lookup.h"
#include "tests/system/harness/system.h"

namespace tickgate::testing {
namespace {

class Copy {
 public:
  // Runs the server's next frame, with those bits of its checksum changed on the way.
  Replica::Verdict Run(std::vector<Message> messages, uint32_t changed = 0) {
    Frame frame{.number = truth_.next_frame(), .messages = std::move(messages)};
    truth_.Seal(frame);
    std::vector<uint8_t> encoded;
    EncodeFrame(frame, encoded);
    return replica_.Run({static_cast<uint32_t>(truth_.Checksum()) ^ changed, encoded});
  }

  Replica& replica() { return replica_; }

 private:
  MatchConfig config_ = Config(1, 30, std::chrono::seconds(1));
  Simulation truth_{config_.pack, config_.setup, Side::kServer};
  SessionListener listener_;
  Replica replica_{config_.pack, config_.setup, {.predict = true}, /*seated=*/true, listener_};
};

TEST(Replica, ComparesEveryBitOfAChecksum) {
  EXPECT_EQ(Copy().Run({}), Replica::Verdict::kAgrees);
  for (uint32_t bit = 0; bit < 32; ++bit) {
    EXPECT_EQ(Copy().Run({}, 1U << bit), Replica::Verdict::kDiverges) << bit;
  }
}

TEST(Replica, ForeseesTheTimestampThatALateInputGets) {
  Copy copy;
  Message wave{.seat = {0}, .name = FindButton(*Skirmish(), "wave")};
  Outbox outbox;
  outbox.Add({{0}, wave});
  ASSERT_EQ(copy.Run({}), Replica::Verdict::kAgrees);
  copy.replica().Predict({4}, outbox);
  const uint64_t rollbacks = copy.replica().rollbacks();

  wave.early = EarlyOf(kStampGrid, 30);
  ASSERT_EQ(copy.Run({wave}), Replica::Verdict::kAgrees);
  copy.replica().Predict({4}, Outbox());
  EXPECT_EQ(copy.replica().rollbacks(), rollbacks);
}

}  // namespace
}  // namespace tickgate::testing
