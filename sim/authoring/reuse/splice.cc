#include "sim/authoring/reuse/splice.h"

#include <algorithm>

#include <fmt/core.h>

#include "sim/pack/names.h"

namespace tickgate::authoring {
namespace {

// Both lie well past what the compiler takes, and only keep the work small.
constexpr size_t kMostExcerpts = size_t{10} * kMaxExpressionSize;
constexpr size_t kDeepestSplice = size_t{4} * kMaxExpressionDepth;

bool IsSymbol(const Token& token, std::string_view symbols) {
  return token.type == Token::Type::kSymbol && symbols.find(token.text) != std::string_view::npos;
}

}  // namespace

const Splicer::Stretch* Splicer::Source::ArgumentFor(const Token& word) const {
  if (macro == nullptr || word.type != Token::Type::kWord) return nullptr;
  const size_t position =
      std::ranges::find(macro->parameters, word.text) - macro->parameters.begin();
  return position < arguments.size() ? &arguments[position] : nullptr;
}

void Splicer::Start(bool checking) {
  text_.clear();
  excerpts_.clear();
  changed_ = false;
  failed_ = false;
  checking_ = checking;
}

const Yaml* Splicer::Splice(const Written& text) {
  if (text->reported) return text.value;
  if (!constants_.AnyIn(text.scope) && macros_.empty()) return text.value;
  Start(false);
  if (text->from_table || text->is_list()) {
    WriteConstant(text, Want::kValue);
  } else {
    Write({text}, {0, text->text.size()}, Want::kValue);
    if (!changed_ && !failed_) return text.value;
  }
  return Finish(text->place);
}

const Yaml* Splicer::Finish(Place place) {
  if (failed_) return work_.Mistake(place);
  Yaml& spliced = work_.NewText(text_, place);
  spliced.excerpts = &(work_.NewExcerpts() = excerpts_);
  work_.Spend(spliced);
  return &spliced;
}

void Splicer::Check(const Written& constant) {
  if (constant->from_table || !work_.Spend(*constant.value)) return;
  for (const Yaml* item : constant->items) Check(constant.With(item));
  for (const Yaml::Field& field : constant->fields) Check(constant.With(field.value));
  if (!constant.may_refer()) return;
  Start(true);
  const Constants::Visit visit(constants_, constant);
  if (visit && !arithmetic_.Evaluate(constant).known()) {
    Write({constant}, {0, constant->text.size()}, Want::kValue);
  }
}

const Yaml* Splicer::Check(const Macro& macro) {
  const ConstantScope none;
  const Source caller{{&work_.NewText("it", macro.key->place), &none}};
  Start(true);
  WriteBody({{macro.body, &constants_.global()},
             &macro,
             &caller,
             std::vector(macro.parameters.size(), caller.whole())});
  return work_.mentions().enabled() ? Finish(macro.body->place) : nullptr;
}

void Splicer::Put(std::string_view text, const Yaml& source, size_t from) {
  if (failed_) return;
  excerpts_.push_back({text_.size(), &source, from});
  text_ += text;
  if (excerpts_.size() > kMostExcerpts || text_.size() > kMaxPackBytes) {
    work_.Stop(excerpts_[0].source->place,
               fmt::format("with its constants and conditions written out, this expression passes "
                           "the limit of {} terms",
                           kMaxExpressionSize));
  }
  failed_ = work_.stopped();
}

void Splicer::Copy(const Source& source, Stretch stretch) {
  Put(std::string_view(source.text->text).substr(stretch.start, stretch.end - stretch.start),
      *source.text.value, stretch.start);
}

void Splicer::Fail(const Source& source, size_t at, std::string message) {
  if (!failed_ && !checking_) work_.report().Add(source.text->PlaceAt(at), std::move(message));
  failed_ = true;
}

void Splicer::Write(const Source& source, Stretch stretch, Want want) {
  if (depth_ > kDeepestSplice) {
    Fail(source, stretch.start,
         fmt::format("this expression passes the limit of {} levels", kMaxExpressionDepth));
    return;
  }
  ++depth_;
  const std::string_view text = std::string_view(source.text->text).substr(0, stretch.end);
  if (!IsLonePath(text, stretch.start)) want = Want::kValue;
  size_t copied = stretch.start;
  bool name_due = false;
  for (size_t offset = stretch.start; !failed_;) {
    const Token token = ReadToken(text, offset, name_due);
    if (token.type == Token::Type::kEnd) break;
    offset = token.end;
    if (token.type == Token::Type::kWord && !name_due) {
      Copy(source, {copied, token.start});
      const bool calls = IsSymbol(ReadToken(text, token.end, false), "(") &&
                         (macros_.contains(token.text) ||
                          work_.reader().words().FindFunction(token.text) != nullptr);
      copied = offset =
          calls ? WriteCall(source, token, stretch.end) : WriteWord(source, token, want);
    }
    name_due = IsSymbol(token, ".");
  }
  if (!failed_) Copy(source, {copied, stretch.end});
  --depth_;
}

void Splicer::WriteBracketed(const Source& source, Stretch stretch, Want want) {
  const bool lone =
      IsLonePath(std::string_view(source.text->text).substr(0, stretch.end), stretch.start);
  if (!lone) Put("(", *source.text.value, stretch.start);
  Write(source, stretch, want);
  if (!lone) Put(")", *source.text.value, stretch.end);
}

size_t Splicer::WriteCall(const Source& source, const Token& name, size_t limit) {
  const std::string_view text = std::string_view(source.text->text).substr(0, limit);
  Token token = ReadToken(text, name.end, false);
  std::vector<Stretch> arguments{{token.end, token.end}};
  for (size_t open = 1; open > 0;) {
    token = ReadToken(text, token.end, false);
    if (token.type == Token::Type::kEnd) {
      Fail(source, token.start, "expected ')', found the end");
      return limit;
    }
    if (IsSymbol(token, "([")) ++open;
    if (IsSymbol(token, ")]")) --open;
    arguments.back().end = token.start;
    if (open == 1 && IsSymbol(token, ",")) arguments.push_back({token.end, token.end});
  }
  // Calls within calls are read again.
  failed_ = failed_ || !work_.Spend(source.text->place, 1, token.end - name.start);
  if (const auto found = macros_.find(name.text); found != macros_.end()) {
    Macro& macro = found->second;
    macro.used = true;
    work_.mentions().Use("condition", name.text);
    WriteMacro({{macro.body, &constants_.global()}, &macro, &source, arguments}, name);
    return token.end;
  }
  const FunctionDef& function = *work_.reader().words().FindFunction(name.text);
  const size_t count = function.parameters.size();
  size_t copied = name.start;
  for (size_t i = 0; i < arguments.size(); ++i) {
    Want want = Want::kValue;
    if (function.repeats_last && i + 1 == count && arguments.size() == count) want = Want::kItems;
    if (count > 0 && IsName(function.parameters[std::min(i, count - 1)].kind)) want = Want::kName;
    Copy(source, {copied, arguments[i].start});
    Write(source, arguments[i], want);
    copied = arguments[i].end;
  }
  Copy(source, {copied, token.end});
  return token.end;
}

void Splicer::WriteMacro(const Source& call, const Token& name) {
  const Source& caller = *call.caller;
  const bool has_blank = std::ranges::any_of(call.arguments, [&](const Stretch& argument) {
    return ReadToken(caller.text->text, argument.start, false).start >= argument.end;
  });
  if (has_blank || call.arguments.size() != call.macro->parameters.size()) {
    const bool many = call.arguments.size() > call.macro->parameters.size();
    Fail(caller, name.start,
         fmt::format("too {} arguments for {}", many ? "many" : "few", call.macro->key->text));
    return;
  }
  std::vector<const Yaml*> cycle;
  for (const Source* outer = &caller; outer->macro != nullptr; outer = outer->caller) {
    cycle.push_back(outer->macro->key);
    if (outer->macro != call.macro) continue;
    std::ranges::reverse(cycle);
    work_.ReportCycle(cycle, Quote(name.text) + " depends on");
    failed_ = true;
    return;
  }
  changed_ = true;
  Put("(", *caller.text.value, name.start);
  WriteBody(call);
  Put(")", *call.text.value, call.text->text.size());
}

void Splicer::WriteBody(const Source& body) {
  failed_ = failed_ || !work_.Spend(*body.text.value) || body.text->reported;
  if (failed_) return;
  if (!body.text->is_list()) {
    Write(body, body.whole(), Want::kValue);
    return;
  }
  Source item = body;
  for (size_t i = 0; i < body.text->items.size(); ++i) {
    item.text.value = body.text->items[i];
    Put(i == 0 ? "[" : ", ", *body.text.value, 0);
    WriteBody(item);
  }
  Put("]", *body.text.value, 0);
}

// An argument that is a path is as good as its constant, so the body may go on along it.
std::optional<Reference> Splicer::Resolve(const Source& source, const Token& word) {
  const Stretch* argument = source.ArgumentFor(word);
  if (argument == nullptr) return constants_.Find(source.text, word);
  work_.mentions().Use("argument", word.text, source.macro);
  const std::string_view text = source.caller->text->text;
  const std::optional<Reference> given =
      Resolve(*source.caller, ReadToken(text, argument->start, false));
  if (!given || given->target.value == nullptr ||
      ReadToken(text, given->end, false).start < argument->end) {
    return std::nullopt;
  }
  return constants_.Descend(
      {.target = given->target, .start = word.start, .end = word.end, .head = given->head},
      source.text->text);
}

size_t Splicer::WriteWord(const Source& source, const Token& word, Want want) {
  const std::optional<Reference> reference = Resolve(source, word);
  const Stretch* argument = source.ArgumentFor(word);
  if (argument != nullptr && (!reference || reference->steps == 1)) {
    const bool dotted = source.text->text[word.end] == '.';
    failed_ = failed_ || !work_.Spend(source.text->place, 1, argument->end - argument->start);
    WriteBracketed(*source.caller, *argument, dotted ? Want::kValue : want);
    return word.end;
  }
  if (reference) {
    WriteReference(source, *reference, want);
    return reference->end;
  }
  if (const auto found = macros_.find(word.text);
      found != macros_.end() && want != Want::kName &&
      work_.reader().words().FindFunction(word.text) == nullptr) {
    Fail(source, word.start, "too few arguments for " + found->second.key->text);
  }
  Copy(source, {word.start, word.end});
  return word.end;
}

void Splicer::WriteReference(const Source& source, const Reference& reference, Want want) {
  const Written& target = reference.target;
  const Stretch stretch{reference.start, reference.end};
  const auto path = [&] {
    return Quote(source.text->text.substr(stretch.start, stretch.end - stretch.start));
  };
  if (target.value == nullptr && (want != Want::kName || reference.steps > 1)) {
    if (!checking_) constants_.ReportMissing(*source.text.value, reference);
    failed_ = true;
    return;
  }
  const bool wants_name = want == Want::kName && target.value != nullptr;
  const Written name = wants_name ? constants_.FollowToName(target) : target;
  const bool is_name = wants_name && name->is_text() && constants_.HoldsNames(name);
  // It may be a skill's name as well, or a status's.
  if (reference.steps == 1 && !is_name && (want == Want::kName || target->is_map())) {
    Copy(source, stretch);
    return;
  }
  if (target->is_map() || target->is_null()) {
    const std::string hint = target->fields.empty()
                                 ? ""
                                 : fmt::format("; name one of its parts, such as {}",
                                               Quote(target->fields[0].key->text));
    Fail(source, stretch.start, fmt::format("{} holds no single value{}", path(), hint));
    return;
  }
  changed_ = true;
  constants_.MarkUsed(target);
  constants_.Mention(reference);
  if (is_name) {
    WriteName(*name.value);
    return;
  }
  // So that an error about its type shows where it is used.
  const size_t first = excerpts_.size();
  WriteConstant(target, want);
  if (first < excerpts_.size() &&
      std::string_view("([").find(text_[excerpts_[first].offset]) != std::string_view::npos) {
    excerpts_[first] = {excerpts_[first].offset, source.text.value, stretch.start};
  }
}

void Splicer::WriteConstant(const Written& constant, Want want) {
  const Constants::Visit visit(constants_, constant);
  failed_ = failed_ || !visit;
  if (failed_) return;
  if (constant->is_list()) {
    WriteList(constant, want);
    return;
  }
  const Quantity quantity = arithmetic_.Evaluate(constant);
  const Yaml& value = *constant.value;
  if (quantity.type == Quantity::Type::kMistake) {
    failed_ = true;
  } else if (quantity.type == Quantity::Type::kNumber) {
    Put(fmt::format("({})", Arithmetic::RoundedText(quantity.x)), value, 0);
  } else if (quantity.type == Quantity::Type::kPoint && want != Want::kItems) {
    Put(fmt::format("[{}, {}]", Arithmetic::RoundedText(quantity.x),
                    Arithmetic::RoundedText(quantity.y)),
        value, 0);
  } else if (!value.is_text()) {
    Fail({constant}, 0, "expected a value or an expression");
  } else if (value.from_table) {
    WriteName(value);
  } else {
    WriteBracketed({constant}, {0, value.text.size()}, want);
  }
}

void Splicer::WriteList(const Written& list, Want want) {
  const bool by_level =
      list->items.size() != 2 && std::ranges::all_of(list->items, [&](const Yaml* item) {
        return arithmetic_.Evaluate(list.With(item)).type == Quantity::Type::kNumber;
      });
  if (list->items.empty() && want == Want::kItems) Fail({list}, 0, "this list is empty");
  const bool picks = by_level && !list->items.empty();
  if (want != Want::kItems) Put(picks ? "pick(level, " : "[", *list.value, 0);
  for (size_t i = 0; i < list->items.size() && !failed_; ++i) {
    if (i > 0) Put(", ", *list.value, 0);
    WriteConstant(list.With(list->items[i]), Want::kValue);
  }
  if (want != Want::kItems) Put(picks ? ")" : "]", *list.value, 0);
}

void Splicer::WriteName(const Yaml& name) {
  failed_ = failed_ || name.reported;
  const Token token = ReadToken(name.text, 0, false);
  const bool is_word = token.type == Token::Type::kWord && token.text == name.text;
  const char quote = name.text.find('"') == std::string::npos ? '"' : '\'';
  Put(is_word ? name.text : quote + name.text + quote, name, 0);
}

}  // namespace tickgate::authoring
