#include "sim/authoring/reuse/table.h"

#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/authoring/text/literals.h"
#include "tests/sim/authoring/support.h"

namespace tickgate::authoring {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string Shown(const Yaml& value) {
  if (value.is_text())
    return IsLiteral(value.text) ? ToDecimal(*ParseNumber(value.text)) : value.text;
  std::string text;
  for (const Yaml* item : value.items) text += " " + Shown(*item);
  for (const auto [key, field] : value.fields) text += " " + key->text + "=" + Shown(*field);
  return value.is_list() ? "[" + text + " ]" : "{" + text + " }";
}

// The table, or else its errors.
std::string TableOf(std::string_view bytes, DecimalMark decimal = DecimalMark::kUnknown) {
  Documents documents;
  Report report({"t.csv"}, Diagnostic::Severity::kError);
  const Yaml* table = ParseTable(bytes, 0, decimal, PackWords({}), documents, report);
  return table != nullptr ? Shown(*table) : Joined(report.Sorted());
}

std::string Utf16(std::u16string_view text, bool little) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(little ? unit : unit >> 8);
    bytes += static_cast<char>(little ? unit >> 8 : unit);
  }
  return bytes;
}

TEST(Table, EveryWayOfSavingGivesTheSameTable) {
  const std::u16string unicode =
      u"\ufeffname\thp\tcrit\tflies\r\nknight\t1250\t0,25\tFALSE\r\n法师\t-7,5\t\tTRUE\r\n";
  for (const std::string& text : std::vector<std::string>{
           "name,hp,crit,flies\nknight,1250,0.25,false\n法师,-7.5,,true",
           "\xef\xbb\xbfname,hp,crit,flies\r\nknight,1250,25%,FALSE\r\n法师,-7.5,,TRUE\r\n",
           "name,hp,crit,flies\rknight,1.25E+03,.25,False\r法师,(7.50),,True\r",
           "name;hp;crit;flies\nknight;1.250;25,0 %;FALSE\n法师;−7,5;;TRUE\n",
           "name;hp;crit;flies\nknight;1\u202f250 €;0,25;FALSE\n法师;-7,5;;TRUE\n",
           "sep=|\r\nname|hp|crit|flies\r\nknight|1'250|0.25|FALSE\r\n法师|-7.5||TRUE\r\n",
           "name,hp,crit,flies\nknight,\"1,250\",0.25,FALSE\n法师,-7.5,,TRUE\n",
           "name,hp,crit,flies\nknight,1250,\"0,25\",FALSE\n法师,\"-7,5\",,TRUE\n",
           (" name , hp , crit , flies \n \"knight\" , 1250\u00a0, 0.25 , false\n法师, -7.5, , "
            "true\n"),
           ("\"Heroes; v2, final\",,,,,\nSaved,2024-05-01,,,,\n,,,,,\nname,hp,crit,flies,,\n\n"
            "knight,1250,0.25,false,,\n,,,,,\n法师,-7.5,,true,,\n,,,,,\n"),
           "Heroes\n,,hp,crit,flies\n,knight,1250,0.25,false\n,法师,-7.5,,true\n",
           Utf16(unicode, true), Utf16(unicode, false)}) {
    EXPECT_EQ(TableOf(text),
              "{ knight={ crit=0.25 flies=false hp=1250 } 法师={ flies=true hp=-7.5 } }")
        << text;
  }
}

TEST(Table, DotsNestAndNumbersMakeLists) {
  EXPECT_EQ(TableOf("name,hp.max,at.2,at.1,Avg. pace\na,1,2,3,4"),
            "{ a={ Avg. pace=4 at=[ 3 2 ] hp={ max=1 } } }");
  EXPECT_EQ(TableOf("Spells\n,1,2,3\na.damage,5,6,7\na.range,9"),
            "{ a={ damage=[ 5 6 7 ] range=9 } }");
  EXPECT_EQ(TableOf("level,xp\n1,5\n2,6\nFrom the wiki"), "[ { xp=5 } { xp=6 } ]");
  EXPECT_EQ(TableOf("id,cost\n1,5\n1001,6"), "{ 1={ cost=5 } 1001={ cost=6 } }");
}

TEST(Table, ANumberThatReadsTwoWaysNeedsTheDecimalMark) {
  EXPECT_THAT(TableOf("n;a\nx;1.250"),
              StartsWith("t.csv:2:2: error: '1.250' may be 1.250 or 1250"));
  EXPECT_THAT(TableOf("n,a\nx,\"1,250\""), StartsWith("t.csv:2:2: error: '1,250' may be"));
  EXPECT_THAT(TableOf("n;a;b;c\nx;0.5;0,5;1,250"), StartsWith("t.csv:2:4: error: '1,250' may be"));
  EXPECT_EQ(TableOf("n,a\nx,1.250"), "{ x={ a=1.25 } }");
  EXPECT_EQ(TableOf("n;a\nx;1.250", DecimalMark::kComma), "{ x={ a=1250 } }");
  EXPECT_EQ(TableOf("n;a\nx;1.250", DecimalMark::kPoint), "{ x={ a=1.25 } }");
}

TEST(Table, AMistakeIsShownAtItsRowAndColumn) {
  for (const auto& [text, error] : std::vector<std::pair<std::string, std::string>>{
           {"n,a,b\n\nx,1,#REF!", "3:3: error: the spreadsheet has an error here"},
           {"n,a\nx,1\ny,1,5", "3:3: error: this cell has no heading in row 1"},
           {"n,a,a\nx,1,2", "1:3: error: the heading 'a' is already in column 2"},
           {"n,a\nx,1\nx,2", "3:1: error: the name 'x' is already in row 2"},
           {"n,1,2,3\nx,5,,7", "2:3: error: this row has no 2"},
           {"n,a\nx,1\n,2", "3:1: error: this row has no name"},
           {"n,a,a.b\nx,1,2", "2:3: error: 'x.a.b' overlaps the cell in row 2, column 2"},
           {"n,a\nx,\"1\ny,2", "2:2: error: this cell has a stray quote"},
           {"n,a\nx,caf\xe9", "2:2: error: this is not UTF-8 text"},
           {"PK\x03\x04", "1:1: error: this is a workbook"},
           {"", "1:1: error: a table needs a row of headings"}}) {
    EXPECT_THAT(TableOf(text), StartsWith("t.csv:" + error));
  }
}

std::string ProblemsWith(const std::string& pack, const std::string& table) {
  const LoadedPack loaded = LoadFiles({{"p/a.yaml", "format: 1\n" + pack}, {"p/t.csv", table}});
  return Joined(loaded.errors) + Joined(loaded.warnings);
}

TEST(Table, ACellThatDoesNotFitItsUseIsShownInTheTable) {
  const std::string table = "name,size\nx,80/120/160\n";
  for (const std::string use :
       {"radius: t.x.size", "radius: t.x.size * 2", "speed: t.x.size + 1"}) {
    EXPECT_THAT(ProblemsWith("tables: {t: t.csv}\nunits: {u: {" + use + "}}", table),
                StartsWith("p/t.csv:2:2: error: "))
        << use;
  }
  EXPECT_THAT(ProblemsWith("tables: {t: t.csv}\nunits: {u: {radius: t.x.hp}}", table),
              HasSubstr("'t.x' at p/t.csv:2:1 has no 'hp'"));
}

TEST(Table, ARowThatLacksWhatItsBaseNeedsIsNamed) {
  const auto with_base = [](const std::string& base, const std::string& table) {
    return ProblemsWith(
        "tables: {t: t.csv}\nunits:\n  u: {extends: b, constants: t.y}\n"
        "  b: {abstract: true, " +
            base + "}",
        table);
  };
  for (const std::string use : {"radius: size", "speed:  size * time"}) {
    EXPECT_EQ(with_base(use, "name,size,hp\nx,1,1\ny,,1"),
              "p/t.csv:3:1: error: this row has no 'size', which p/a.yaml:5:31 needs (for 'u')\n");
  }
  const std::string has_default = "constants: {size: 1}, radius: size";
  EXPECT_EQ(with_base(has_default, "name,size,hp\nx,1,1\ny,,1"), "");
  EXPECT_THAT(with_base(has_default + ", tags: Size", "name,Size\ny,2"), HasSubstr("only in case"));
}

TEST(Table, HeadingsAndNamesTakeThePacksSpelling) {
  const auto fingerprint = [](const std::string& table) -> uint64_t {
    const LoadedPack loaded = LoadFiles({{"p/a.yaml", R"(format: 1
tables: {t: t.csv}
units:
  base: {abstract: true, constants: {maxMana: 1}, radius: maxMana}
  a: {attributes: [t.dark_knight, {hp: {min: 0}}], speed: self.move_speed, meta: {text: 20 HP}}
  b: {extends: base, constants: t.dark_knight})"},
                                         {"p/t.csv", table}});
    return FingerprintOf(loaded);
  };
  const uint64_t clean = fingerprint("name,hp.value,move_speed,maxMana\ndark_knight,1,2,3");
  EXPECT_EQ(fingerprint("Name,HP.value,Move Speed,MaxMana\nDark Knight,1,2,3"), clean);
  EXPECT_EQ(fingerprint("NAME,Hp.value,MOVE-SPEED,maxmana\nDARK_KNIGHT,1,2,3"), clean);
}

TEST(Table, AHeadingOrALayoutThatIsUnclearIsRefusedWithItsCause) {
  const std::string pack = "tables: {t: t.csv}\nunits: {u: {radius: t.x.size, tags: Size}}";
  EXPECT_THAT(ProblemsWith(pack, "name,SIZE\nx,1"),
              StartsWith("p/t.csv:1:2: error: 'SIZE' may be the pack's 'Size' or its 'size'"));
  EXPECT_THAT(ProblemsWith(pack, "name,size\nx,1\nX,2"), HasSubstr("already in row 2"));
  EXPECT_THAT(ProblemsWith(pack, "size,name\n5,x\n7,y"), HasSubstr("go in the first column"));
}

TEST(Table, APercentageIsNeverTakenForAHundredthOfItself) {
  const auto with_percent = [](const std::string& percent) {
    return ProblemsWith(
        "tables: {t: t.csv}\nconstants: {slow: -t.x.share, full: t.x.share * 100}\n"
        "units: {u: {radius: full - slow, attributes: {a: 1}, modify: {a: {percent: " +
            percent + "}}}}",
        "name,share,plain,ranks.1,ranks.2,ranks.3\nx,30%,30,1%,2%,3%");
  };
  for (const std::string wrong : {"t.x.share", "slow", "self.a * t.x.share", "t.x.ranks"}) {
    EXPECT_THAT(with_percent(wrong), HasSubstr("has a percent sign")) << wrong;
  }
  for (const std::string right : {"t.x.plain", "slow * 100", "full"}) {
    EXPECT_EQ(with_percent(right), "") << right;
  }
}

TEST(Table, ADefinitionWhoseRowIsMissingGetsOneError) {
  EXPECT_EQ(ProblemsWith("tables: {t: t.csv}\nunits:\n  u: {extends: b, constants: t.y}\n"
                         "  b: {abstract: true, radius: size, speed: pace}",
                         "name,size,pace\nx,1,1"),
            "p/a.yaml:4:32: error: 't' at p/t.csv:1:1 has no 'y'; expected 'x'\n");
}

TEST(Table, OnlyAWholeTableIsWarnedOfAsUnused) {
  const std::string table = "name,a,b\nx,1,2\ny,3,4\n";
  EXPECT_EQ(ProblemsWith("tables: {t: t.csv}\nunits: {u: {radius: t.x.a}}", table), "");
  EXPECT_EQ(ProblemsWith("tables: {t: {file: .\\t.csv, decimal: comma}}", table),
            "p/a.yaml:2:10: warning: nothing uses the table 't'\n");
}

TEST(Table, ItsFileMustBeThereAndNamedRelatively) {
  EXPECT_EQ(ProblemsWith("tables: {t: s.csv}", "a: b: c"),
            "p/a.yaml:2:13: error: there is no file 's.csv' beside this one\n");
  EXPECT_THAT(ProblemsWith("tables: {t: /p/t.csv}", ""), HasSubstr("from the folder of this file"));
}

}  // namespace
}  // namespace tickgate::authoring
