#include "sim/rules/combat/score.h"

#include <tuple>

namespace tickgate {

Fixed ScoreOf(const World& world, int32_t team) {
  for (const Score& score : world.All<Score>().Of(0)) {
    if (score.team == team) return score.points;
  }
  return {};
}

void AddScore(Engine& engine, const Unit& unit, Fixed points) {
  Score* score =
      engine.All<Score>().FindIf(0, [&](const Score& known) { return known.team == unit.team; });
  if (score == nullptr) {
    // Scores outlast their units, and each is looked through.
    if (engine.All<Score>().size() >= std::max<size_t>(engine.setup.units.size(), kDefaultUnits)) {
      return engine.ReportFull(unit, Score::kKind);
    }
    score = engine.Add(unit, Score{.team = unit.team});
  }
  if (score == nullptr) return;
  ++engine.revision;
  score->points = score->points + points;
  engine.Emit(unit, {.kind = EventKind::kScore, .amount = points});
  const Fixed goal = engine.pack.match.score_to_win;
  if (goal.raw > 0 && score->points >= goal)
    engine.instant.claims.push_back({&unit, unit.team, false});
}

void ClaimWin(Engine& engine, const Unit& unit) {
  engine.instant.claims.push_back({&unit, unit.team, true});
}

void DecideMatch(Engine& engine) {
  const auto strength = [&](const Claim& claim) {
    return std::tuple(claim.outright, claim.outright ? Fixed{} : ScoreOf(engine.world, claim.team));
  };
  const Claim* best = nullptr;
  bool level = false;
  for (const Claim& claim : engine.instant.claims) {
    if (strength(claim) < std::tuple(false, engine.pack.match.score_to_win)) continue;
    if (best == nullptr || strength(claim) > strength(*best)) {
      best = &claim;
      level = false;
    } else if (strength(claim) == strength(*best) && claim.team != best->team) {
      level = true;
    }
  }
  if (best != nullptr) {
    Header& header = engine.world.header;
    header.stage = level ? MatchStage::kDrawn : MatchStage::kWon;
    header.winner = level ? 0 : best->team;
    const Happening event{.kind = EventKind::kWin,
                          .name = level ? "draw" : "",
                          .amount = Fixed::FromInt(header.winner)};
    if (engine.audience.events != nullptr) {
      engine.Tell(level ? nullptr : best->unit, event);
    }
  }
  engine.instant.claims.clear();
}

}  // namespace tickgate
