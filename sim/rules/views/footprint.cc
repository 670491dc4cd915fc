#include "sim/rules/views/footprint.h"

#include <algorithm>

#include "sim/rules/combat/hitbox.h"
#include "sim/rules/expression/evaluate.h"
#include "sim/rules/expression/values.h"

namespace tickgate {
namespace {

// Each method takes a shape with no form, which says where the unit that acts will be, and gives
// one with no form if it finds nothing.
class FootprintSearch {
 public:
  FootprintSearch(Engine& engine, const Scope& cast, Fixed range)
      : engine_(engine), pack_(engine.pack), scope_(cast), here_(engine.PositionOf(*cast.self)) {
    scope_.context.aim = here_ + cast.self->facing * std::clamp(range, kFixedOne, kWorldEdge);
  }

  ShapeView InTree(NodeId id, const ShapeView& from) {
    if (!id || !MayLook()) return {};
    const Node& node = pack_[id];
    if (node.kind == NodeKind::kPlay) return InTimeline(node.timeline, from);
    if (node.kind == NodeKind::kAction) return InAction(node.action, from);
    return FirstOf(node.children, [&](NodeId child) { return InTree(child, from); });
  }

 private:
  // Content can play and spawn itself.
  static constexpr int kMostLooks = 256;
  // The places of parameters, as their actions have them.
  enum : uint8_t { kPlayed = 0, kAuraCircle = 1, kSpawned = 0, kSpawnedAt = 1 };
  enum : uint8_t { kMovedBy = 0, kMovedTo = 1, kGoal = 0 };

  template <typename Items, typename Look>
  static ShapeView FirstOf(const Items& items, const Look& look) {
    for (const auto& item : items) {
      if (const ShapeView shape = look(item); !shape.form.empty()) return shape;
    }
    return {};
  }

  bool MayLook() { return ++looks_ <= kMostLooks; }
  bool Is(const Action& action, std::string_view verb) const {
    return pack_[action.verb].name == verb;
  }

  Value Read(const Argument& argument) {
    return argument.expression ? Evaluate(engine_, scope_, pack_[argument.expression]) : Value{};
  }
  Vec2 ReadPoint(const Argument& argument) {
    return ClampToWorld(ToPoint(engine_, Read(argument)));
  }
  // There is no target yet, so that stands at the aim.
  Vec2 ReadPlace(const Argument& argument) {
    const Value value = Read(argument);
    const bool known = value.kind == Kind::kPoint || engine_.Find(value.unit) != nullptr;
    return known ? ClampToWorld(ToPoint(engine_, value)) : scope_.context.aim;
  }

  ShapeView MovedTo(ShapeView from, Vec2 place) const {
    if (place == scope_.context.aim) return {.at_aim = true};
    from.offset = from.offset + Length(place - here_);
    return from;
  }

  std::optional<Vec2> DestinationOf(const Clip& clip) {
    if (!clip.action || pack_[clip.action].on) return std::nullopt;
    const Action& action = pack_[clip.action];
    if (Is(action, "chase") || Is(action, "teleport")) return ReadPlace(action.arguments[kGoal]);
    if (!Is(action, "move")) return std::nullopt;
    if (action.arguments[kMovedTo].given) return ReadPlace(action.arguments[kMovedTo]);
    return here_ + ReadPoint(action.arguments[kMovedBy]);
  }

  ShapeView InTimeline(TimelineId id, const ShapeView& from) {
    if (!id || !MayLook()) return {};
    const std::vector<ClipId>& clips = pack_[id].clips;
    return FirstOf(clips, [&](ClipId one) {
      const Clip& clip = pack_[one];
      const ShapeView shape = InAction(clip.action, from);
      return shape.form.empty() ? shape : AfterMoves(shape, clip, clips);
    });
  }

  // A move that has ended has taken the shape elsewhere, and one that goes on sweeps it.
  ShapeView AfterMoves(ShapeView shape, const Clip& holder, std::span<const ClipId> clips) {
    for (const ClipId id : clips) {
      const Clip& clip = pack_[id];
      const bool ended = clip.at + clip.length <= holder.at;
      if (!ended && clip.at >= holder.at + holder.length) continue;
      const std::optional<Vec2> end = DestinationOf(clip);
      if (!end) continue;
      if (ended) {
        const ShapeView place = MovedTo(shape, *end);
        shape.offset = place.offset;
        shape.at_aim = place.at_aim;
      } else if (shape.form == "circle" && clip.length.count > 0) {
        shape.form = "line";
        shape.size = {Length(*end - here_), shape.size.x + shape.size.x};
      }
    }
    return shape;
  }

  ShapeView InAction(ActionId id, const ShapeView& from) {
    if (!id || !MayLook()) return {};
    const Action& action = pack_[id];
    const std::vector<Argument>& arguments = action.arguments;
    if (action.role == ActionRole::kHitbox) return OfHitbox(arguments, from);
    if (action.role == ActionRole::kAura) return OfCircle(arguments[kAuraCircle], from);
    if (Is(action, "play")) return InTimeline({arguments[kPlayed].index}, from);
    if (Is(action, "spawn")) return InSpawned(arguments, from);
    return FirstOf(arguments, [&](const Argument& argument) {
      return FirstOf(argument.actions, [&](ActionId inner) { return InAction(inner, from); });
    });
  }

  ShapeView InSpawned(const std::vector<Argument>& arguments, ShapeView from) {
    const UnitTypeId id{IndexIn(engine_, scope_, arguments[kSpawned], Kind::kUnitType)};
    if (!id) return {};
    if (arguments[kSpawnedAt].given) from = MovedTo(from, ReadPlace(arguments[kSpawnedAt]));
    const ShapeView shape = InTimeline(pack_[id].timeline, from);
    // What a unit that walks does later, it does elsewhere.
    return shape.form.empty() && !pack_[id].speed ? InTree(pack_[id].tree, from) : shape;
  }

  static ShapeView Formed(ShapeView shape, std::string_view form, Vec2 size) {
    shape.form = form;
    shape.size = size;
    return size.x.raw > 0 ? shape : ShapeView{};
  }

  ShapeView OfCircle(const Argument& radius, const ShapeView& from) {
    return Formed(from, "circle", {ClampToWorld(ToNumber(engine_, Read(radius))), {}});
  }

  ShapeView OfHitbox(const std::vector<Argument>& arguments, ShapeView from) {
    from.offset = from.offset + ReadPoint(arguments[kHitboxOffset]).x;
    if (arguments[kHitboxBox].given) return Formed(from, "box", ReadPoint(arguments[kHitboxBox]));
    if (arguments[kHitboxCone].given) {
      return Formed(from, "cone", ReadPoint(arguments[kHitboxCone]));
    }
    return OfCircle(arguments[kHitboxCircle], from);
  }

  Engine& engine_;
  const Pack& pack_;
  Scope scope_;
  Vec2 here_;
  int looks_ = 0;
};

}  // namespace

ShapeView FootprintOf(Engine& engine, const Scope& cast, const Skill& skill, Fixed range) {
  return FootprintSearch(engine, cast, range).InTree(skill.tree, {});
}

}  // namespace tickgate
