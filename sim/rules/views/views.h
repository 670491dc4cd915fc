// Reads the world for those outside it. Nothing here changes anything.
#pragma once

#include "sim/runtime/engine.h"

namespace tickgate {

UnitView ViewOf(Engine& engine, Unit& unit);
void AppendViews(const PlacedObstacle& obstacle, uint32_t number, UnitHandle unit,
                 std::vector<WallView>& walls);
void ListStandingWalls(Engine& engine, std::vector<WallView>& walls);
Inspection InspectionOf(Engine& engine, const Unit& unit);
// See Simulation's Activities, Variables, Tags, Stats, Choices and Blocked.
Activity ActivityOf(Engine& engine, const Unit& unit, Flicks ago);
std::vector<VariableView> VariablesOf(Engine& engine, const Unit& unit);
std::vector<std::string_view> TagNamesOf(Engine& engine, const Unit& unit);
std::vector<AttributeView> StatsOf(Engine& engine, Unit& hero);
std::vector<std::string_view> OpenChoices(Engine& engine, Unit& unit, MessageId message);
Reason FindBlockReason(Engine& engine, Unit& unit, MessageId message);

}  // namespace tickgate
