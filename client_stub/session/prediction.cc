#include "client_stub/session/prediction.h"

#include <algorithm>

#include "proto/common/stamps.h"

namespace tickgate {

Prediction::Prediction(std::shared_ptr<const Pack> pack, const Simulation& confirmed,
                       const Viewpoint& viewpoint, CueBook& cues, Interpolation* interpolation)
    : confirmed_(confirmed),
      cues_(cues),
      interpolation_(interpolation),
      sight_filter_(viewpoint, *this),
      world_(std::move(pack), confirmed.setup(), Side::kClient) {}

void Prediction::Confirm(const Frame& frame) {
  const auto end = std::find_if(guessed_.begin(), guessed_.end(),
                                [&](const Guess& guess) { return guess.frame > frame.number; });
  const bool foreseen =
      frame.number < world_.next_frame() && frame.presence.empty() && frame.effects.empty() &&
      std::equal(
          guessed_.begin(), end, frame.messages.begin(), frame.messages.end(),
          [](const Guess& guess, const Message& real) { return guess.message == real; });
  stale_ = stale_ || !foreseen;
  guessed_.erase(guessed_.begin(), end);
}

// Places each input as the server has, or as it would.
void Prediction::Plan(FrameNumber next, const Outbox& outbox) {
  planned_.clear();
  for (const auto& [input, fate] : outbox.entries()) {
    if (fate && (fate->refusal != Refusal::kNone || fate->frame < confirmed_.next_frame().value)) {
      continue;
    }
    Guess guess{fate ? FrameNumber{fate->frame} : std::max(input.asked, confirmed_.next_frame()),
                input.message};
    if (!planned_.empty()) guess.frame = std::max(guess.frame, planned_.back().frame);
    if (guess.frame >= next) break;
    guess.message.early =
        EarlyWhenSealed(input.asked, input.message.early, guess.frame, confirmed_.setup().hz);
    if (!planned_.empty() && planned_.back().frame == guess.frame) {
      guess.message.early = std::min(guess.message.early, planned_.back().message.early);
    }
    planned_.push_back(guess);
  }
}

void Prediction::RunTo(FrameNumber next, const Outbox& outbox) {
  Plan(next, outbox);
  auto guess = std::find_if(planned_.begin(), planned_.end(), [&](const Guess& planned) {
    return planned.frame >= world_.next_frame();
  });
  if (stale_ || next < world_.next_frame() ||
      !std::equal(planned_.begin(), guess, guessed_.begin(), guessed_.end())) {
    rollbacks_ +=
        world_.next_frame() >= confirmed_.next_frame() && world_.next_frame().value > 0 ? 1 : 0;
    world_.CopyFrom(confirmed_);
    cues_.RolledBack();
    guess = planned_.begin();
    stale_ = false;
  }
  while (world_.next_frame() < next) {
    frame_.number = world_.next_frame();
    frame_.messages.clear();
    for (; guess != planned_.end() && guess->frame == frame_.number; ++guess) {
      frame_.messages.push_back(guess->message);
    }
    if (interpolation_ != nullptr && frame_.number + 1 == next) interpolation_->Remember(world_);
    sight_filter_.Watch(world_, [&](EventSink& sink) { world_.Step(frame_, &sink); });
  }
  guessed_.swap(planned_);
}

void Prediction::OnEvent(const Event& event) {
  if (event.kind == EventKind::kCue) cues_.Predicted(event, !confirmed_.HandleOf(event.who.id));
}

}  // namespace tickgate
