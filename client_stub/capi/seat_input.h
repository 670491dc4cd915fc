// One seat's input between two polls. It is timed only as it leaves, since a game may read its keys
// long before it polls.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client_stub/input/controller.h"
#include "proto/common/queue.h"
#include "proto/protocol.h"

namespace tickgate::capi {

class SeatInput {
 public:
  struct Queued {
    Message message;
    bool held = false;  // It is the controller's, so a release will follow.
  };

  explicit SeatInput(std::shared_ptr<const Pack> pack) : controller_(std::move(pack)) {}

  const Controller& controller() const { return controller_; }
  // Only releases may be added then.
  bool full() const { return waiting_.size() >= kMaxOpenInputs; }

  // Queues what `change` makes the controller send.
  void Change(const std::function<void(Controller&, std::vector<Message>&)>& change);
  void Send(const Message& message);

  // The target is kept by its id, since a rollback may give it another handle.
  void AimAt(Vec2 aim, UnitId target) {
    aim_ = aim;
    target_ = target;
  }
  UnitId target() const { return target_; }
  // Call before whatever may press.
  void TakeAim(UnitHandle target) { controller_.AimAt(aim_, target); }

  // A stick can change faster than a seat may send, so only its newest place waits. It is queued
  // by QueueSticks, or before a later button.
  void Tilt(std::string_view name, Vec2 stick);
  bool has_tilted() const { return tilted_; }
  void QueueSticks();
  // Call before a change that may centre sticks, so that they stay centred.
  void ForgetSticks();

  Queue<Queued>& waiting() { return waiting_; }
  const Queue<Queued>& waiting() const { return waiting_; }

 private:
  Controller controller_;
  Vec2 aim_;
  UnitId target_;
  std::map<std::string, Vec2, std::less<>> sticks_;
  bool tilted_ = false;
  Queue<Queued> waiting_;
};

}  // namespace tickgate::capi
