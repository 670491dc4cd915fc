// The action that loops over a list, and the functions that make and read lists.
#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "sim/builtins/builtins.h"
#include "sim/rules/actions.h"
#include "sim/rules/motion/space.h"
#include "sim/rules/unit/traits.h"
#include "sim/rules/unit/variables.h"
#include "sim/runtime/meter.h"

namespace tickgate {
namespace {

// Calls `visit(item, scope)` with each item as `it`, for a step each and while there is work.
template <typename Visit>
void ForEachItem(Engine& engine, Scope scope, const Items& items, Visit&& visit) {
  Value item;
  scope.item = &item;
  for (size_t i = 0; i < items.size() && Spend(engine, scope); ++i) {
    item = items[i];
    visit(item, scope);
  }
}

bool RunForEach(const ActionInvocation& call) {
  Engine& engine = call.engine();
  const ListFrame frame(engine);
  ForEachItem(engine, call.scope(), Items(engine, call.Evaluate(0)),
              [&](const Value&, const Scope& scope) {
                RunActions(engine, scope, call.argument(1).actions);
              });
  return true;
}

Value Join(const FunctionInvocation& call) {
  Engine& engine = call.engine();
  ListBuilder list(engine, call.scope());
  for (size_t i = 0; i < call.count(); ++i) {
    const Expression& term = *call.ExpressionOf(i);
    const bool unset = term.op == Operator::kVariable &&
                       !IsSet(engine, call.scope(), VariableId::At(term.operand));
    if (!unset) list.Add(call.Evaluate(i));
  }
  return list.Finish();
}

Value SizeOfList(const FunctionInvocation& call) {
  const ListFrame frame(call.engine());
  const Items items(call.engine(), call.Evaluate(0));
  return Value::Of(Fixed::FromInt(static_cast<int32_t>(items.size())));
}

Value ListContains(const FunctionInvocation& call) {
  const ListFrame frame(call.engine());
  const Items items(call.engine(), call.Evaluate(0));
  const Value wanted = call.Evaluate(1);
  for (size_t i = 0; i < items.size(); ++i) {
    if (AreEqual(call.engine(), items[i], wanted)) return Value::Of(true);
  }
  return {};
}

Value SumOfList(const FunctionInvocation& call) {
  const ListFrame frame(call.engine());
  const Items items(call.engine(), call.Evaluate(0));
  Fixed sum;
  for (size_t i = 0; i < items.size(); ++i) sum = sum + ToNumber(call.engine(), items[i]);
  return Value::Of(sum);
}

Value TakeFirst(const FunctionInvocation& call) {
  const Items items(call.engine(), call.Evaluate(0));
  const int64_t count = call.Number(1).ToInt();
  ListBuilder list(call.engine(), call.scope());
  for (size_t i = 0; i < items.size() && std::cmp_less(i, count); ++i) list.Add(items[i]);
  return list.Finish();
}

// Each of the second argument's items takes one equal item away.
Value LeaveOut(const FunctionInvocation& call) {
  Engine& engine = call.engine();
  const Items items(engine, call.Evaluate(0));
  ListBuilder unmatched(engine, call.scope());
  unmatched.Add(call.Evaluate(1));
  size_t left = Items(engine, unmatched.Finish()).size();
  std::vector<Value>& stack = engine.instant.items;
  const size_t first = stack.size() - left;
  ListBuilder list(engine, call.scope());
  for (size_t i = 0; i < items.size() && Spend(engine, call.scope()); ++i) {
    ChargeLooks(engine, call.scope(), left);
    size_t match = 0;
    while (match < left && !AreEqual(engine, stack[first + match], items[i])) ++match;
    if (match == left) {
      list.Add(items[i]);
    } else {
      stack[first + match] = stack[first + --left];
    }
  }
  return list.Finish();
}

// Makes a list from the first argument's, by `add(list, item, second argument for it)`.
template <typename Add>
Value Derive(const FunctionInvocation& call, Add&& add) {
  Engine& engine = call.engine();
  const Items items(engine, call.Evaluate(0));
  ListBuilder list(engine, call.scope());
  ForEachItem(engine, call.scope(), items, [&](const Value& item, const Scope& scope) {
    add(list, item, Evaluate(engine, scope, *call.ExpressionOf(1)));
  });
  return list.Finish();
}

Value FilterList(const FunctionInvocation& call) {
  return Derive(call, [&](ListBuilder& list, const Value& item, const Value& passes) {
    if (ToNumber(call.engine(), passes).raw != 0) list.Add(item);
  });
}

Value MapList(const FunctionInvocation& call) {
  return Derive(call, [](ListBuilder& list, const Value&, const Value& value) { list.Add(value); });
}

// It sorts points that hold each item's rank and position, and then puts the items in their place.
Value SortList(const FunctionInvocation& call) {
  Engine& engine = call.engine();
  const Items items(engine, call.Evaluate(0));
  ListBuilder ranks(engine, call.scope());
  int64_t position = 0;
  ForEachItem(engine, call.scope(), items, [&](const Value&, const Scope& scope) {
    ranks.Add(Value::Of(Vec2{EvaluateNumber(engine, scope, *call.ExpressionOf(1)), {position++}}));
  });
  const Value sorted = ranks.Finish();
  const std::span<Value> places = std::span(engine.instant.items).last(position);
  std::ranges::sort(places, {},
                    [](const Value& rank) { return std::tuple(rank.point.x, rank.point.y); });
  for (Value& place : places) place = items[place.point.y.raw];
  return sorted;
}

// Whether the definition has the tag in the first argument, if there is one.
bool HasGivenTag(const FunctionInvocation& call, const Value& value) {
  return !call.Has(0) || call.Named<TagName>(0) == kAllTag ||
         std::ranges::count(TagsOf(call.engine().pack, DefinitionIn(value)),
                            call.Named<TagName>(0)) != 0;
}

template <typename T>
Value ListTagged(const FunctionInvocation& call) {
  const Pack& pack = call.engine().pack;
  const std::vector<T>& table = pack.Table(Id<T>{});
  if (!Spend(call.engine(), call.scope())) return {};
  Charge(call.engine(), call.scope(), std::ssize(table) / int64_t{kLooksPerStep});
  ListBuilder list(call.engine(), call.scope());
  for (const T& record : table) {
    if constexpr (std::is_same_v<T, MessageDef>) {
      if (!record.slot) continue;
    }
    const Value value = ValueOf(pack.IdOf(record));
    if (HasGivenTag(call, value)) list.Add(value);
  }
  return list.Finish();
}

Value ListStatuses(const FunctionInvocation& call) {
  Engine& engine = call.engine();
  const Unit* unit = call.UnitOrSelf(1);
  if (unit == nullptr || !Spend(engine, call.scope())) return {};
  ChargeLooks(engine, call.scope(), engine.All<Status>().CountOf(Engine::SlotOf(*unit)));
  ListBuilder list(engine, call.scope());
  for (const Status& status : engine.Of<Status>(*unit)) {
    if (!HasGivenTag(call, ValueOf(status.status))) continue;
    size_t looks = 0;
    const Status* oldest = engine.FindIf<Status>(*unit, [&](const Status& other) {
      ++looks;
      return other.status == status.status;
    });
    ChargeLooks(engine, call.scope(), looks);
    if (oldest == &status) list.Add(ValueOf(status.status));
  }
  return list.Finish();
}

enum AroundParameter : uint8_t { kAroundWhere, kAroundRange, kAroundFinds };

// Adds the other units that are within range, nearest first.
void GatherAround(const FunctionInvocation& call, Fixed range, Found& found) {
  Engine& engine = call.engine();
  const TagId sought = call.Has(kAroundFinds) ? call.Named<TagName>(kAroundFinds) : TagId{};
  const Vec2 centre = engine.PositionOf(call.unit());
  const auto distance = [&](const Unit& unit) {
    const Vec2 apart = engine.PositionOf(unit) - centre;
    return Dot(apart, apart);
  };
  const size_t boxes = ForEachBody(engine, Box::Around(centre, centre, range), [&](Unit& unit) {
    if (&unit != &call.unit() && distance(unit) <= Multiply(range.raw, range.raw) &&
        IsFound(engine, unit, sought)) {
      found.Add(unit);
    }
  });
  Charge(engine, call.scope(), static_cast<int64_t>(boxes / kBoxesPerStep));
  std::ranges::sort(found.units(), [&](const Unit* a, const Unit* b) {
    const auto order = distance(*a) <=> distance(*b);
    return order != 0 ? order < 0 : engine.GoesBefore(*a, *b);
  });
}

Value ListAround(const FunctionInvocation& call) {
  Engine& engine = call.engine();
  const Fixed range = call.Has(kAroundRange) ? ClampToWorld(call.Number(kAroundRange))
                                             : kWorldEdge * Fixed::FromInt(4);
  if (range.raw < 0 || !Spend(engine, call.scope())) return {};
  Found found(engine);
  GatherAround(call, range, found);
  ListBuilder list(engine, call.scope());
  Scope scope = call.scope();
  for (size_t i = 0; i < found.size() && Spend(engine, scope); ++i) {
    scope.other = &found[i];
    if (!call.Has(kAroundWhere) ||
        EvaluateNumber(engine, scope, *call.ExpressionOf(kAroundWhere)).raw != 0) {
      list.Add(Value::Of(Engine::HandleOf(found[i])));
    }
  }
  return list.Finish();
}

void LinkAround(Pack& pack, Expression& call) {
  if (call.children.size() > kAroundFinds) {
    pack.sought_tags[pack[call.children[kAroundFinds]].operand] = true;
  }
}

FunctionDef ListWord(const char* name, const char* help,
                     std::initializer_list<Parameter> parameters, Kind result, FunctionBody run,
                     Volatility volatility = Volatility::kConstant) {
  return Later(MakeFunction(name, help, parameters, result, run, volatility));
}

void AddListSources(Vocabulary& words) {
  const Parameter tag = Optional("tag", Kind::kTag, "All of them by default");
  words.Add(RepeatingLast(ListWord("list", "The values in a row; a list adds its items",
                                   {Optional("value", Kind::kAny, "Any number of them")},
                                   Kind::kList, Join)));
  words.Add(ListWord("skills", "The pack's skills with the tag, by name", {tag}, Kind::kList,
                     ListTagged<Skill>));
  words.Add(ListWord("types", "The pack's unit types with the tag, by name", {tag}, Kind::kList,
                     ListTagged<UnitType>));
  words.Add(ListWord("slots", "The pack's slots with the tag, by name", {tag}, Kind::kList,
                     ListTagged<MessageDef>));
  words.Add(ListWord("statuses", "The unit's statuses with the tag, each once, oldest first",
                     {tag, Optional("unit", Kind::kUnit, "self by default")}, Kind::kList,
                     ListStatuses, Volatility::kOwn));
  words.Add(Linked(
      LinkAround,
      ListWord("around", "The other units that pass the filter, nearest first",
               {Optional("where", Kind::kNumber, "A filter; the candidate is other"),
                Optional("range", Kind::kNumber, "How far to look; everywhere by default"),
                Optional("finds", Kind::kTag, "Only types with this tag, even intangible ones")},
               Kind::kList, ListAround, Volatility::kAmbient)));
}

}  // namespace

void AddListWords(Vocabulary& words) {
  AddListSources(words);
  const Parameter list = Required("list", Kind::kList, "A list");
  words.Add(Later(MakeAction("each", "Runs `do` for each item of a list",
                             {Required("in", Kind::kList, "A list"),
                              Required("do", Kind::kActions, "Actions; the item is it")},
                             RunForEach)));
  words.Add(ListWord(
      "it", "The item that a loop has come to", {}, Kind::kAny,
      [](const FunctionInvocation& call) {
        return call.scope().item != nullptr ? *call.scope().item : Value{};
      },
      Volatility::kAmbient));
  words.Add(ListWord("none", "No unit, skill or anything; it is false", {}, Kind::kAny,
                     [](const FunctionInvocation&) { return Value{}; }));
  words.Add(ListWord("size", "How many items it has", {list}, Kind::kNumber, SizeOfList));
  words.Add(ListWord("sum", "The sum of its items", {list}, Kind::kNumber, SumOfList));
  words.Add(ListWord("contains", "Whether the value is one of its items",
                     {list, Required("value", Kind::kAny, "Anything")}, Kind::kNumber,
                     ListContains));
  words.Add(ListWord("take", "Its first items",
                     {list, Required("count", Kind::kNumber, "At most how many")}, Kind::kList,
                     TakeFirst));
  words.Add(ListWord("without", "The list, less one item for each of the others",
                     {list, Required("others", Kind::kAny, "A value or a list")}, Kind::kList,
                     LeaveOut));
  words.Add(ListWord("filter", "The items that pass",
                     {list, Required("where", Kind::kNumber, "A filter; the item is it")},
                     Kind::kList, FilterList));
  words.Add(ListWord("map", "A value for each item",
                     {list, Required("value", Kind::kAny, "The item is it")}, Kind::kList,
                     MapList));
  words.Add(ListWord("sort", "The items, lowest first; equals keep their order",
                     {list, Required("by", Kind::kNumber, "A rank; the item is it")}, Kind::kList,
                     SortList));
}

}  // namespace tickgate
