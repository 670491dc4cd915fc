#include "sim/authoring/text/document.h"

#include <libfyaml.h>

#include <algorithm>
#include <map>
#include <memory>
#include <new>
#include <utility>

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <utf8.h>

#include "sim/authoring/text/screening.h"
#include "sim/authoring/text/tokens.h"

namespace tickgate::authoring {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

std::string_view TextOf(fy_token* token) {
  size_t size = 0;
  const char* text = token != nullptr ? fy_token_get_text(token, &size) : nullptr;
  return text != nullptr ? std::string_view(text, size) : std::string_view();
}

// TextOf won't do for a scalar: libfyaml can misjudge its size, and then leaves the end unwritten.
std::string Decode(fy_token& scalar) {
  const std::unique_ptr<fy_token_iter, decltype(&fy_token_iter_destroy)> reader(
      fy_token_iter_create(&scalar), fy_token_iter_destroy);
  if (reader == nullptr) throw std::bad_alloc();
  std::string text;
  int error = 0;
  const fy_iter_chunk* chunk = nullptr;
  while ((chunk = fy_token_iter_chunk_next(reader.get(), chunk, &error)) != nullptr) {
    text.append(chunk->str, chunk->len);
  }
  if (error != 0) throw std::bad_alloc();
  return text;
}

std::string_view LineOf(std::string_view text, uint32_t line) {
  for (; line > 1 && text.find('\n') != kNowhere; --line) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find('\n'));
}

// What a person most likely did on a line that isn't YAML.
std::string SyntaxHint(std::string_view line, std::string_view line_before) {
  if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != kNowhere) {
    return "; indent YAML with spaces, not tabs";
  }
  for (const std::string_view text : {line, line_before}) {
    std::string hint = PunctuationHint(text.substr(0, text.find('#')));
    if (!hint.empty()) return hint;
  }
  for (const std::string_view opening : {"+ [", "* [", "([", "] +", "] -", "] *"}) {
    if (line.find(opening) != kNowhere) return "; put an expression that has a [point] in quotes";
  }
  if (line.starts_with("```")) return "; remove the Markdown fence";
  if (line.starts_with("//") || line.starts_with("/*")) return "; a comment starts with '#'";
  if (line.starts_with("<<<<<<<") || line_before.starts_with("<<<<<<<")) {
    return "; the file has an unresolved merge conflict";
  }
  return "";
}

// Builds the tree from the parser's events, with no recursion.
class Builder {
 public:
  Builder(std::string_view text, uint32_t file, Documents& documents, Report& report)
      : text_(text), documents_(documents), report_(report), place_{file, 1, 1} {}

  // False ends the reading.
  bool Take(fy_event& event) {
    if (const fy_mark* mark = fy_event_start_mark(&event)) place_ = PlaceOf(*mark);
    switch (event.type) {
      case FYET_SCALAR:
        return AddScalar(event);
      case FYET_ALIAS:
        return AddAlias(TextOf(event.alias.anchor));
      case FYET_SEQUENCE_START:
        return Open(event, Yaml::Shape::kList);
      case FYET_MAPPING_START:
        return Open(event, Yaml::Shape::kMap);
      case FYET_SEQUENCE_END:
      case FYET_MAPPING_END:
        return Close();
      default:
        return true;
    }
  }

  const Yaml* root() { return root_ != nullptr ? root_ : &New(Yaml::Shape::kNull); }
  Place place() const { return place_; }

 private:
  // A finished value, and what a copy of it would take.
  struct Piece {
    Yaml* value = nullptr;
    size_t values = 1;
    size_t bytes = 0;
    size_t height = 0;
  };
  struct Collection {
    Piece piece;
    std::string anchor;
    bool flow = false;
    std::vector<Yaml*> children;
  };

  Place PlaceOf(const fy_mark& mark) const {
    return {place_.file, static_cast<uint32_t>(mark.line) + 1,
            static_cast<uint32_t>(mark.column) + 1};
  }

  bool Refuse(std::string message) {
    report_.Add(place_, std::move(message));
    return false;
  }

  void Flag(Yaml& value, std::string message) {
    if (!std::exchange(value.reported, true)) report_.Add(value.place, std::move(message));
  }

  Yaml& New(Yaml::Shape shape) {
    Yaml& value = documents_.values.emplace_back();
    value.shape = shape;
    value.place = place_;
    return value;
  }

  bool Spend(size_t values, size_t bytes, size_t height) {
    documents_.expanded_values += values;
    documents_.expanded_bytes += bytes;
    if (open_.size() + height > kMaxNesting) {
      return Refuse(
          fmt::format("nested more than {} levels deep, which is the limit", kMaxNesting));
    }
    if (documents_.expanded_values <= kMaxValues && documents_.expanded_bytes <= kMaxPackBytes) {
      return true;
    }
    return Refuse(
        fmt::format("with its aliases expanded, the pack passes the limit of {} values "
                    "or {} MiB",
                    kMaxValues, kMaxPackBytes >> 20));
  }

  // `if: !self.dead` is a tag and no value, which must not pass for a missing condition.
  void CheckTag(fy_event& event, Yaml& value) {
    fy_token* token = fy_event_get_tag_token(&event);
    if (token == nullptr) return;
    const std::string_view tag = TextOf(token);
    if (tag.starts_with("tag:yaml.org,2002:")) return;
    value.place = PlaceOf(*fy_token_start_mark(token));
    Flag(value, fmt::format("{} is a YAML tag, which packs don't use; to negate, write 'not'",
                            Quote(tag)));
  }

  bool AddScalar(fy_event& event) {
    Yaml& value = New(Yaml::Shape::kText);
    fy_token* token = event.scalar.value;
    const fy_scalar_style style = token != nullptr ? fy_token_scalar_style(token) : FYSS_PLAIN;
    if (token != nullptr) {
      const fy_mark* start = fy_token_start_mark(token);
      const fy_mark* end = fy_token_end_mark(token);
      const auto source = text_.substr(start->input_pos, end->input_pos - start->input_pos);
      if (const auto fault = ScreenScalar(source, style == FYSS_SINGLE_QUOTED))
        return Refuse(*fault);
      value.text = Decode(*token);
      value.verbatim = start->line == end->line && source.size() == value.text.size();
    }
    value.quoted = style != FYSS_PLAIN;
    if (style == FYSS_SINGLE_QUOTED || style == FYSS_DOUBLE_QUOTED) --value.place.column;
    const std::string_view text = value.text;
    if (!value.quoted &&
        (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL")) {
      value.shape = Yaml::Shape::kNull;
    }
    if (!utf8::is_valid(text.begin(), text.end())) {
      return Refuse("an escape here is half of a surrogate pair, or no character at all");
    }
    CheckTag(event, value);
    return Spend(1, text.size(), 0) &&
           Attach({&value, 1, text.size(), 0}, TextOf(event.scalar.anchor));
  }

  bool AddAlias(std::string_view name) {
    const auto anchor = anchors_.find(name);
    if (anchor == anchors_.end()) {
      return Refuse(fmt::format("the alias {} has no finished anchor before it", Quote(name)));
    }
    const Piece piece = anchor->second;
    return Spend(piece.values, piece.bytes, piece.height) && Attach(piece, "");
  }

  bool Open(fy_event& event, Yaml::Shape shape) {
    if (!Spend(1, 0, 1)) return false;
    Yaml& value = New(shape);
    CheckTag(event, value);
    open_.push_back({.piece = {&value, 1, 0, 1},
                     .anchor = std::string(TextOf(fy_event_get_anchor_token(&event))),
                     .flow = fy_event_get_node_style(&event) == FYNS_FLOW});
    return true;
  }

  bool Close() {
    const Collection collection = std::move(open_.back());
    open_.pop_back();
    Yaml& value = *collection.piece.value;
    if (!collection.flow && value.is_map() && !collection.children.empty()) {
      value.place = collection.children.front()->place;
    }
    if (value.is_list()) {
      value.items.assign(collection.children.begin(), collection.children.end());
    } else {
      FillMap(value, collection);
    }
    return Attach(collection.piece, collection.anchor);
  }

  bool Attach(const Piece& piece, std::string_view anchor) {
    if (!anchor.empty()) anchors_.insert_or_assign(std::string(anchor), piece);
    if (open_.empty()) {
      if (piece.value->is_null()) return true;
      if (root_ != nullptr) {
        report_.Add(piece.value->place, "a second YAML document; a file holds one");
        return false;
      }
      root_ = piece.value;
      return true;
    }
    Collection& parent = open_.back();
    parent.children.push_back(piece.value);
    parent.piece.values += piece.values;
    parent.piece.bytes += piece.bytes;
    parent.piece.height = std::max(parent.piece.height, piece.height + 1);
    return true;
  }

  // In braces, YAML reads whatever follows a comma as a key, even with no colon after it. Says
  // why `key` is such a stray, if it is one.
  bool ExplainStrayKey(Yaml& key, Yaml* before) {
    if (before != nullptr && before->is_text() && !before->quoted) {
      const std::string& head = before->text;
      if (std::ranges::count(head, '(') > std::ranges::count(head, ')')) {
        Flag(*before, "inside { }, a comma ends the value; put this expression in quotes");
        return true;
      }
      if (absl::ascii_isdigit(head.back()) && absl::ascii_isdigit(key.text.front())) {
        Flag(*before, fmt::format("{} has a decimal comma; write {}", Quote(head + "," + key.text),
                                  Quote(head + "." + key.text)));
        return true;
      }
    }
    if (const std::string hint = PunctuationHint(key.text); !hint.empty()) {
      Flag(key, fmt::format("{} has no value{}", Quote(key.text), hint));
    } else if (key.text.find(':') != kNowhere) {
      Flag(key, fmt::format("{} needs a space after its colon", Quote(key.text)));
    }
    return key.reported;
  }

  void FillMap(Yaml& map, const Collection& collection) {
    std::map<std::string_view, const Yaml*> keys;
    std::vector<const Yaml*> merged;
    Yaml* before = nullptr;
    for (size_t i = 0; i + 1 < collection.children.size(); i += 2) {
      Yaml& key = *collection.children[i];
      Yaml& value = *collection.children[i + 1];
      if (key.is_list() || key.is_map() || (key.is_null() && key.text.empty())) {
        Flag(key, "a key must be text");
        continue;
      }
      if (collection.flow && !key.quoted && value.is_null() && value.text.empty() &&
          ExplainStrayKey(key, before)) {
        map.reported = map.reported || key.reported;
        continue;
      }
      before = &value;
      if (key.text == "<<" && !key.quoted) {
        merged.insert(merged.end(), value.items.begin(), value.items.end());
        if (!value.is_list()) merged.push_back(&value);
      } else if (const auto [first, added] = keys.emplace(key.text, &key); added) {
        map.fields.push_back({&key, &value});
      } else {
        report_.Add(key.place, fmt::format("duplicate key {}; the first is on line {}",
                                           Quote(key.text), first->second->place.line));
      }
    }
    for (const Yaml* source : merged) {
      if (!source->is_map()) report_.Add(source->place, "only a map can be merged with '<<'");
      for (const Yaml::Field& field : source->fields) {
        const auto [first, added] = keys.emplace(field.key->text, field.key);
        if (added) map.fields.push_back(field);
        documents_.mentions.Tie(first->first, field.key->text);
      }
    }
  }

  std::string_view text_;
  Documents& documents_;
  Report& report_;
  Place place_;  // Of the last event that had one; an empty value has none.
  std::vector<Collection> open_;
  std::map<std::string, Piece, std::less<>> anchors_;
  const Yaml* root_ = nullptr;
};

void ReportSyntaxError(fy_diag* diag, std::string_view text, Place place, Report& report) {
  std::string message = "this is not valid YAML or JSON";
  void* cursor = nullptr;
  if (const fy_diag_error* error = fy_diag_errors_iterate(diag, &cursor)) {
    place.line = static_cast<uint32_t>(std::max(error->line, 1));
    place.column = static_cast<uint32_t>(std::max(error->column, 1));
    message += ": " + utf8::replace_invalid(std::string(error->msg));
  }
  std::string hint = SyntaxHint(LineOf(text, place.line), LineOf(text, place.line - 1));
  if (hint.empty() && message.ends_with("multiline plain key")) {
    hint = "; this line may lack its colon, or the next be indented too far";
  }
  report.Add(place, message + hint);
}

}  // namespace

const Yaml::Field* Yaml::Find(std::string_view key) const {
  for (const Field& field : fields) {
    if (field.key->text == key) return &field;
  }
  return nullptr;
}

Place Yaml::PlaceAt(size_t offset) const {
  if (excerpts != nullptr) {
    const Excerpt& excerpt =
        *(std::ranges::upper_bound(*excerpts, offset, {}, &Excerpt::offset) - 1);
    return excerpt.source->PlaceAt(excerpt.from + offset - excerpt.offset);
  }
  if (!verbatim) return place;
  const uint32_t skipped = CountCharacters(std::string_view(text).substr(0, offset));
  return {place.file, place.line, place.column + skipped + (quoted ? 1 : 0)};
}

const Yaml* ParseDocument(std::string_view bytes, uint32_t file, Documents& documents,
                          Report& report) {
  const std::optional<std::string> screened = ScreenFile(bytes, file, report);
  if (!screened) return nullptr;
  const std::string& text = *screened;
  Builder builder(text, file, documents, report);
  if (text.empty()) return builder.root();

  fy_diag_cfg diag_config;
  fy_diag_cfg_default(&diag_config);
  diag_config.fp = nullptr;
  const std::unique_ptr<fy_diag, decltype(&fy_diag_destroy)> diag(fy_diag_create(&diag_config),
                                                                  fy_diag_destroy);
  if (diag == nullptr) throw std::bad_alloc();
  fy_diag_set_collect_errors(diag.get(), true);
  const fy_parse_cfg config{.flags = static_cast<fy_parse_cfg_flags>(FYPCF_QUIET | FYPCF_JSON_NONE |
                                                                     FYPCF_SLOPPY_FLOW_INDENTATION),
                            .diag = diag.get()};
  const std::unique_ptr<fy_parser, decltype(&fy_parser_destroy)> parser(fy_parser_create(&config),
                                                                        fy_parser_destroy);
  if (parser == nullptr || fy_parser_set_string(parser.get(), text.data(), text.size()) != 0) {
    throw std::bad_alloc();
  }

  while (fy_event* event = fy_parser_parse(parser.get())) {
    const bool finished = event->type == FYET_STREAM_END;
    const bool taken = builder.Take(*event);
    fy_parser_event_free(parser.get(), event);
    if (!taken) return nullptr;
    if (finished) return builder.root();
  }
  ReportSyntaxError(diag.get(), text, builder.place(), report);
  return nullptr;
}

}  // namespace tickgate::authoring
