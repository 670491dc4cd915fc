// What stands behind a Registry: its actions and functions, with all that the loader and the kernel
// know of them. A program's own have the defaults.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "sim/registry.h"

namespace tickgate {

struct Action;
struct Expression;

// What an action does on a clip that has `for`.
enum class Lasting : uint8_t {
  kOnEntry,   // It acts on entry.
  kOptional,  // It goes on while the clip is open.
  kAlways,    // The same, and it means nothing anywhere else.
};

// What can change an expression's value, and so when it must be looked at again.
enum class Volatility : uint8_t {
  kConstant,
  kOwn,      // Only a change to the unit that evaluates it.
  kAmbient,  // Time, motion, rolls or other units too.
};

template <typename Use>
struct WordTraits {
  uint32_t since = 0;  // The release that built it in; 0 for a program's own.
  // Whether an expression may stand for the name of a skill, a status or the like.
  bool computes_names = false;
  // Notes in a pack that is being linked what one use of it needs.
  void (*link)(Pack& pack, Use& use) = nullptr;
};

struct ActionDef : ActionSpec, WordTraits<Action> {
  Lasting lasting = Lasting::kOnEntry;
  // On a `side: server` clip, only the server evaluates its arguments.
  bool sends_results = false;
  size_t later_parameters = 0;  // How many, at the end, were added after it was first built in.

  bool IsLater(size_t parameter) const { return parameter + later_parameters >= parameters.size(); }
};

struct FunctionDef : FunctionSpec, WordTraits<Expression> {
  Volatility volatility = Volatility::kAmbient;  // Apart from its arguments'.
  bool rolls = false;
};

class Vocabulary {
 public:
  // See Registry::Add.
  void Add(ActionDef action);
  void Add(FunctionDef function);

  const ActionDef* FindAction(std::string_view name) const;
  const FunctionDef* FindFunction(std::string_view name) const;
  std::span<const ActionDef> actions() const { return actions_; }
  std::span<const FunctionDef> functions() const { return functions_; }

 private:
  std::vector<ActionDef> actions_;
  std::vector<FunctionDef> functions_;
};

}  // namespace tickgate
