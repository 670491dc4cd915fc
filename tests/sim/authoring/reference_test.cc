// Holds the manual to the loader: both know the same keys, actions and functions.
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "sim/authoring/text/grammar.h"
#include "sim/registry.h"

namespace tickgate::authoring {
namespace {

using Words = std::set<std::string>;

// The words that are set as code, in order.
std::vector<std::string> CodeWords(std::string_view text) {
  std::vector<std::string> words(1);
  bool code = false;
  for (const char letter : text) {
    if (letter == '`') code = !code;
    if (code && ((letter >= 'a' && letter <= 'z') || letter == '_')) {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  words.pop_back();
  return words;
}

struct Section {
  Words mentioned;
  // The first two cells of each row, by the table's first heading.
  std::map<std::string, std::vector<std::pair<std::string, std::string>>> tables;
};

// By heading; what precedes the first is under "".
std::map<std::string, Section> ReadPage(const std::string& name) {
  std::ifstream file(TICKGATE_SOURCE_DIR "/docs/" + name);
  std::map<std::string, Section> sections;
  Section* section = &sections[""];
  std::string table;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("## ")) section = &sections[line.substr(3)];
    for (const std::string& word : CodeWords(line + " ")) section->mentioned.insert(word);
    if (!line.starts_with('|')) table.clear();
    if (!line.starts_with("| ")) continue;
    const size_t bar = line.find('|', 1);
    const std::string first = line.substr(2, bar - 3);
    if (table.empty()) {
      table = first;
    } else {
      section->tables[table].emplace_back(first, line.substr(bar, line.find('|', bar + 1) - bar));
    }
  }
  return sections;
}

// Each of the forms' keys and choices is in the section, and its tables of keys list no others.
void ExpectSection(const Section& section, std::initializer_list<const char*> forms,
                   Words& covered) {
  Words keys;
  for (const char* form : forms) {
    covered.insert(form);
    for (const Key& key : FormNamed(form).keys) {
      if (key.name == "meta") continue;  // It has a section of its own.
      keys.emplace(key.name);
      EXPECT_TRUE(section.mentioned.contains(std::string(key.name))) << form << "." << key.name;
      if (key.type.find('|') == std::string_view::npos) continue;
      for (const std::string_view word : ChoicesOf(key.type)) {
        EXPECT_TRUE(word == "none" || section.mentioned.contains(std::string(word))) << word;
      }
    }
  }
  for (const auto& [heading, rows] : section.tables) {
    if (!heading.ends_with("key") && heading != "Key" && heading != "Node") continue;
    for (const auto& [first, second] : rows) {
      for (const std::string& word : CodeWords(first)) {
        EXPECT_TRUE(keys.contains(word) || word == "play") << "the loader lacks " << word;
      }
    }
  }
}

TEST(Reference, HasEveryKeyOfTheGrammarAndNoOther) {
  auto reference = ReadPage("reference.md");
  auto authoring = ReadPage("authoring.md");
  // A leaf's keys are described with the actions.
  reference["Skills and trees"].mentioned.insert({"if", "on"});
  Words covered;
  ExpectSection(reference[""], {"pack"}, covered);
  ExpectSection(reference["Imports"], {"import"}, covered);
  ExpectSection(reference["Input"], {"input"}, covered);
  ExpectSection(reference["Messages"], {"message", "step"}, covered);
  ExpectSection(reference["Units"], {"unit", "attribute", "slot"}, covered);
  ExpectSection(reference["Traits"], {"traits", "modifier", "hook", "hurtbox"}, covered);
  ExpectSection(reference["Timelines"], {"timeline", "group", "track", "clip", "jump"}, covered);
  ExpectSection(reference["Actions"], {"action"}, covered);
  ExpectSection(reference["Skills and trees"], {"skill", "node", "wait"}, covered);
  ExpectSection(reference["Statuses"], {"status"}, covered);
  ExpectSection(reference["Machines"], {"machine", "state", "transition"}, covered);
  ExpectSection(reference["Damage"], {"damage_type"}, covered);
  ExpectSection(reference["Walls"], {"wall"}, covered);
  ExpectSection(reference["Match"], {"match", "team", "resident", "spawn"}, covered);
  ExpectSection(reference["Limits"], {"limits"}, covered);
  ExpectSection(authoring["Scenarios"], {"scenario", "scenario_input", "expectation"}, covered);
  ExpectSection(authoring["Tables"], {"table"}, covered);
  ExpectSection(authoring["Bases"], {"definition"}, covered);
  EXPECT_EQ(covered.size(), Forms().size());
}

TEST(Reference, HasEveryActionWithItsParametersInOrder) {
  std::map<std::string, std::vector<std::string>> documented;
  auto reference = ReadPage("reference.md");
  for (const auto& [first, second] : reference["Actions"].tables["Action"]) {
    documented[CodeWords(first).at(0)] = CodeWords(second);
  }
  std::map<std::string, std::vector<std::string>> registered;
  const Registry registry;
  for (const ActionSpec& action : registry.actions()) {
    std::vector<std::string>& names = registered[action.name];
    if (action.parameters.empty() || TakesWholeValue(action.parameters[0].kind)) continue;
    for (const Parameter& parameter : action.parameters) names.push_back(parameter.name);
  }
  EXPECT_EQ(documented, registered);
}

TEST(Reference, HasEveryFunctionWithItsParameters) {
  Words documented;
  auto reference = ReadPage("reference.md");
  for (const auto& [first, second] : reference["Expressions"].tables["Function"]) {
    for (size_t start = first.find('`'); start != std::string::npos;) {
      const size_t end = first.find('`', start + 1);
      documented.insert(first.substr(start + 1, end - start - 1));
      start = first.find('`', end + 1);
    }
  }
  const Registry registry;
  for (const FunctionSpec& function : registry.functions()) {
    std::string names;
    for (const Parameter& parameter : function.parameters) {
      names += (names.empty() ? "(" : ", ") + parameter.name;
    }
    if (!names.empty()) names += function.repeats_last ? ", …)" : ")";
    EXPECT_EQ(documented.erase(function.name + names), 1U) << function.name << names;
  }
  EXPECT_EQ(documented, Words());
}

}  // namespace
}  // namespace tickgate::authoring
