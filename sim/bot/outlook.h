// The world as the expressions in a bot's tree read it: with the bot's own variables, and with no
// unit that its team doesn't see.
#pragma once

#include <map>
#include <vector>

#include "sim/bot/archive.h"
#include "sim/runtime/engine.h"

namespace tickgate::bot {

class Outlook final : public Onlooker {
 public:
  explicit Outlook(const Pack& pack);

  Value Read(Engine& engine, const Scope& scope, const Expression& expression) const override;
  bool Has(VariableId name) const override { return notes_.contains(name); }
  void Let(Engine& engine, VariableId name, const Value& value);
  void Keep(const Pack& pack, Archive& archive);

 private:
  struct Note {
    Value value;
    std::vector<Value> items;  // If that is a list.
  };

  Value Recall(Engine& engine, const Scope& scope, VariableId name) const;
  Value Call(Engine& engine, const Scope& scope, const Expression& call) const;

  std::map<VariableId, Note> notes_;
  Id<Name> other_;  // These are among the pack's functions.
  Id<Name> visible_;
};

}  // namespace tickgate::bot
