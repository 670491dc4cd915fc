#include "sim/authoring/reuse/percentages.h"

#include <set>
#include <utility>
#include <vector>

#include <fmt/core.h>

namespace tickgate::authoring {

void CheckPercent(const Written& percent, Constants& constants, const Macros& macros,
                  Workspace& work) {
  if (!constants.AnyIn(percent.scope)) return;
  const Yaml* cell = nullptr;
  std::set<std::pair<const Yaml*, const ConstantScope*>> seen;
  for (std::vector<Written> due{percent}; !due.empty();) {
    const Written part = due.back();
    due.pop_back();
    if (!seen.emplace(part.value, part.scope).second) continue;
    if (!work.Spend(*part.value)) return;
    if (part->percentage) cell = part.value;
    for (const Yaml* item : part->items) due.push_back(part.With(item));
    if (!part.may_refer()) continue;
    bool name_due = false;
    for (Token token = ReadToken(part->text, 0, false); token.type != Token::Type::kEnd;
         token = ReadToken(part->text, token.end, name_due)) {
      if (token.type == Token::Type::kNumber && token.text == "100") return;
      if (std::exchange(name_due, token.text == ".")) continue;
      if (const auto macro = macros.find(token.text); macro != macros.end()) {
        due.push_back({macro->second.body, &constants.global()});
      } else if (const std::optional<Reference> reference = constants.Find(part, token)) {
        if (reference->target.value != nullptr) due.push_back(reference->target);
      }
    }
  }
  if (cell == nullptr) return;
  work.report().Add(
      percent->place,
      fmt::format("'percent' takes 30 for 30%, but the cell at {} has a percent sign, which makes "
                  "that 0.3; multiply by 100 here, or leave the sign out there",
                  work.report().Describe(cell->place)));
}

}  // namespace tickgate::authoring
