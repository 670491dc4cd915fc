// The text of values, in the spellings that the YAML library gets wrong unaided.
#include "sim/authoring/document.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace tickgate::authoring {
namespace {

using testing::HasSubstr;

// The value's text, or else the error.
std::string ReadValue(const std::string& source) {
  Documents documents;
  Report report({"a.yaml"}, Diagnostic::Severity::kError);
  const Yaml* root = ParseDocument("key: " + source, 0, documents, report);
  return report.empty() ? root->fields.at(0).value->text : report.Sorted().front().ToString();
}

TEST(Document, AValueOfSeveralLinesIsTheSameWithAnyLineEnding) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"\"a\n b\"\n", "a b"},  {"'a\n b'\n", "a b"},    {"\"\n \"\n", " "},
      {"'a\n\n b'\n", "a\nb"}, {"a\n b\n", "a b"},      {"|\n a\n\n b\n", "a\n\nb\n"},
      {">-\n a\n b\n", "a b"}, {"\"a\\\n b\"\n", "ab"}, {"\"\\\n \n\nabc\"\n", "\n\nabc"}};
  for (const auto& [source, wanted] : cases) {
    for (const std::string ending : {"\n", "\r\n", "\r"}) {
      std::string saved;
      for (const char byte : source) saved += byte == '\n' ? ending : std::string(1, byte);
      EXPECT_EQ(ReadValue(saved), wanted) << saved;
    }
  }
}

TEST(Document, ApostrophesAreReadRightOrRefused) {
  EXPECT_EQ(ReadValue("'''it''s'''"), "'it's'");
  EXPECT_EQ(ReadValue("''''"), "'");
  EXPECT_EQ(ReadValue("\"a''b\""), "a''b");
  EXPECT_EQ(ReadValue("a''''b"), "a''''b");
  EXPECT_THAT(ReadValue("'a''''b'"), HasSubstr("in double quotes"));
}

TEST(Document, BlankLinesAreLimitedOnlyWithinAValue) {
  const std::string most(kMaxBlankLines, '\n');
  EXPECT_EQ(ReadValue("'a\n" + most + " b\n" + most + " c'"), "a" + most + "b" + most + "c");
  EXPECT_EQ(ReadValue("a\n" + most + most + "other: b"), "a");
  for (const std::string_view blank : {"\n", "  \n", "\r\n"}) {
    std::string gap = "\n";
    for (size_t i = 0; i <= kMaxBlankLines; ++i) gap += blank;
    for (const std::string& source : {"a" + gap + "  b", "'a" + gap + "  b'", "\"a" + gap + "  b\"",
                                      "|\n  a" + gap + "  b", ">+\n  a" + gap}) {
      EXPECT_THAT(ReadValue(source), HasSubstr("limit of 100 blank lines")) << source;
    }
  }
}

}  // namespace
}  // namespace tickgate::authoring
