#include "sim/rules/views/digest.h"

#include "sim/rules/unit/attributes.h"
#include "sim/world/checksum.h"

namespace tickgate {
namespace {

// Attributes are summed, so that their order in the pack doesn't matter.
uint64_t DigestOf(Engine& engine, const Unit& unit) {
  const Pack& pack = engine.pack;
  const Vec2 position = engine.PositionOf(unit);
  Hash hash;
  hash.AddBits(unit.key);
  hash.AddBits(unit.dice);
  hash.AddText(pack[unit.type].name);
  hash.AddNumber(unit.team);
  hash.AddNumber(position.x.raw);
  hash.AddNumber(position.y.raw);
  uint64_t attributes = 0;
  for (const AttributeDef& def : pack[unit.type].attributes) {
    Hash attribute;
    attribute.AddText(pack[def.name].name);
    attribute.AddNumber(ReadAttribute(engine, unit, def.name).raw);
    attributes += attribute.value();
  }
  hash.AddBits(attributes);
  for (const Machine& machine : engine.Of<Machine>(unit)) hash.AddText(pack[machine.state].name);
  for (const Status& status : engine.Of<Status>(unit)) {
    hash.AddText(pack[status.status].name);
    hash.AddNumber(status.stacks);
  }
  for (const Slot& slot : engine.Of<Slot>(unit)) {
    hash.AddText(pack[slot.slot].name);
    hash.AddText(pack[slot.skill].name);
    hash.AddNumber(slot.level);
  }
  return hash.value();
}

}  // namespace

// Units and scores are summed, so that the order in which they came doesn't matter.
uint64_t DigestOf(Engine& engine) {
  const Header& header = engine.world.header;
  uint64_t sum = 0;
  for (const Unit& unit : engine.All<Unit>().Of(0)) {
    if (unit.life != Life::kGone) sum += DigestOf(engine, unit);
  }
  for (const Score& score : engine.All<Score>().Of(0)) {
    Hash points;
    points.AddNumber(score.team);
    points.AddNumber(score.points.raw);
    sum += points.value();
  }
  Hash hash;
  hash.AddNumber(header.now.count);
  hash.AddNumber(static_cast<int64_t>(header.stage));
  hash.AddNumber(header.winner);
  hash.AddBits(sum);
  return hash.value();
}

}  // namespace tickgate
