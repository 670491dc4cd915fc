// Functions that look round a unit, for the other units that it sees.
#include <algorithm>

#include "sim/builtins/builtins.h"
#include "sim/rules/motion/space.h"
#include "sim/rules/terrain/vision.h"
#include "sim/rules/unit/traits.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

enum QueryParameter : uint8_t { kQueryWhere, kQueryRange };

class Query {
 public:
  explicit Query(const FunctionInvocation& call)
      : call_(call),
        engine_(call.engine()),
        centre_(engine_.PositionOf(call.unit())),
        range_(call.Has(kQueryRange) ? ClampToWorld(call.Number(kQueryRange))
                                     : kWorldEdge * Fixed::FromInt(4)) {}

  Fixed range() const { return range_; }
  bool Begin() const { return range_.raw >= 0 && Spend(engine_, call_.scope()); }

  // Adds the other tangible units that are further than `inner`, if that isn't negative, and no
  // further than `outer`, nearest first. It may leave out those that can't pass.
  void Gather(Fixed inner, Fixed outer, Found& found) const {
    const Wide least = inner.raw < 0 ? Wide{-1} : Multiply(inner.raw, inner.raw);
    const Wide most = Multiply(outer.raw, outer.raw);
    const Unit& self = call_.unit();
    const bool only_enemies =
        call_.Has(kQueryWhere) && call_.ExpressionOf(kQueryWhere)->needs_enemy;
    std::vector<Candidate>& candidates = engine_.instant.candidates;
    candidates.clear();
    size_t allies = 0;
    ForEachBody(engine_, Box::Around(centre_, centre_, outer), [&](Unit& unit) {
      if (only_enemies && unit.team == self.team) return void(++allies);
      const Vec2 apart = engine_.PositionOf(unit) - centre_;
      const Wide distance = Dot(apart, apart);
      if (&unit != &self && least < distance && distance <= most && IsTangible(engine_, unit)) {
        candidates.push_back({distance, &unit});
      }
    });
    ChargeLooks(engine_, call_.scope(), candidates.size() + allies);
    std::ranges::sort(candidates, [&](const Candidate& a, const Candidate& b) {
      return a.distance != b.distance ? a.distance < b.distance
                                      : engine_.GoesBefore(*a.unit, *b.unit);
    });
    for (const Candidate& candidate : candidates) found.Add(*candidate.unit);
  }

  // Whether no unit is further than `radius`.
  bool HasSeenAll(Fixed radius) const {
    return HoldsAllBodies(engine_, Box::Around(centre_, centre_, {radius.raw / 2}));
  }

  bool Passes(Unit& unit) const { return Fits(unit) && IsSeenBySelf(engine_, call_.scope(), unit); }

 private:
  bool Fits(Unit& unit) const {
    if (!call_.Has(kQueryWhere)) return true;
    Scope scope = call_.scope();
    scope.other = &unit;
    return Spend(engine_, scope) &&
           EvaluateNumber(engine_, scope, *call_.ExpressionOf(kQueryWhere)).raw != 0;
  }

  const FunctionInvocation& call_;
  Engine& engine_;
  Vec2 centre_;
  Fixed range_;
};

Value Count(const FunctionInvocation& call) {
  const Query query(call);
  if (!query.Begin()) return {};
  Found found(call.engine());
  query.Gather({-1}, query.range(), found);
  int32_t count = 0;
  for (size_t i = 0; i < found.size(); ++i) count += query.Passes(found[i]) ? 1 : 0;
  return Value::Of(Fixed::FromInt(count));
}

// It looks in ever wider rings, and tries the nearest first, so distant units cost nothing.
Value Nearest(const FunctionInvocation& call) {
  constexpr int64_t kWidening = 4;
  Engine& engine = call.engine();
  const Query query(call);
  if (!query.Begin()) return Value::Of(UnitHandle{});
  Fixed inner{-1};
  for (Fixed outer = engine.pack.cell_size; inner < query.range(); inner = outer) {
    outer = Share(outer, kWidening, 1);
    if (outer + outer >= query.range()) outer = query.range();
    Found ring(engine);
    query.Gather(inner, outer, ring);
    for (size_t i = 0; i < ring.size(); ++i) {
      if (query.Passes(ring[i])) return Value::Of(Engine::HandleOf(ring[i]));
    }
    if (query.HasSeenAll(outer)) break;
  }
  return Value::Of(UnitHandle{});
}

}  // namespace

void AddQueryFunctions(Vocabulary& words) {
  const Parameter where = Optional("where", Kind::kNumber, "A filter; the candidate is other");
  const Parameter range =
      Optional("range", Kind::kNumber, "How far to look; everywhere by default");
  words.Add(MakeFunction("count", "How many other units pass the filter", {where, range},
                         Kind::kNumber, Count, Volatility::kAmbient));
  words.Add(MakeFunction("nearest", "The nearest other unit that passes the filter", {where, range},
                         Kind::kUnit, Nearest, Volatility::kAmbient));
}

}  // namespace tickgate
