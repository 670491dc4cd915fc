#include "proto/pack_codec.h"

#include <fstream>
#include <iterator>
#include <set>

#include <flatbuffers/idl.h>
#include <gtest/gtest.h>

#include "sim/authoring/scenario/trace.h"
#include "sim/authoring/text/files.h"
#include "tests/fuzz/play.h"
#include "tests/proto/damage_pack.h"

namespace tickgate {
namespace {

using flatbuffers::BaseType;

std::shared_ptr<const Pack> Everything() {
  return LoadPack(TICKGATE_SOURCE_DIR "/tests/sim/authoring/packs/everything.yaml", Registry())
      .pack;
}

template <typename Record>
void ExpectTable(const flatbuffers::StructDef& table);

// `type` is that of a field, or of a vector's items.
template <typename T>
void ExpectType(const flatbuffers::Type& type) {
  BaseType wanted = flatbuffers::BASE_TYPE_UINT;
  if constexpr (HasFields<T>) {
    ASSERT_EQ(type.base_type, flatbuffers::BASE_TYPE_STRUCT);
    return ExpectTable<T>(*type.struct_def);
  } else if constexpr (std::is_same_v<T, std::string>) {
    wanted = flatbuffers::BASE_TYPE_STRING;
  } else if constexpr (requires { typename T::value_type; }) {
    ASSERT_EQ(type.base_type, flatbuffers::BASE_TYPE_VECTOR);
    return ExpectType<typename T::value_type>(type.VectorType());
  } else if constexpr (std::is_enum_v<T>) {
    ASSERT_NE(type.enum_def, nullptr);
    EXPECT_EQ(type.enum_def->size(), static_cast<size_t>(T::kCount));
    wanted = flatbuffers::BASE_TYPE_UCHAR;
  } else if constexpr (std::is_same_v<T, bool>) {
    wanted = flatbuffers::BASE_TYPE_BOOL;
  } else if constexpr (std::is_same_v<T, uint8_t>) {
    wanted = flatbuffers::BASE_TYPE_UCHAR;
  } else if constexpr (std::is_same_v<T, int32_t>) {
    wanted = flatbuffers::BASE_TYPE_INT;
  } else if constexpr (sizeof(T) == sizeof(int64_t)) {
    wanted = flatbuffers::BASE_TYPE_LONG;
  }
  EXPECT_EQ(type.base_type, wanted);
}

template <typename Record>
void ExpectTable(const flatbuffers::StructDef& table) {
  EXPECT_FALSE(table.fixed);
  size_t count = 0;
  const Record fresh;
  ForEachField(fresh, [&]<typename T>(size_t position, const T& value) {
    const std::string name(FieldName(FieldList<Record>::kNames, position));
    SCOPED_TRACE(table.name + "." + name);
    ++count;
    const flatbuffers::FieldDef* field = table.fields.Lookup(name);
    ASSERT_NE(field, nullptr);
    EXPECT_EQ(field->value.offset, flatbuffers::FieldIndexToOffset(position));
    ExpectType<T>(field->value.type);
    if constexpr (!HasFields<T> && std::is_trivially_copyable_v<T>) {
      // The codec leaves out a field that equals T{}, so all three defaults must agree.
      EXPECT_TRUE(value == T{});
      constexpr bool kIsId = requires(T id) { id.index; };
      EXPECT_EQ(std::stoull(field->value.constant, nullptr, 0), kIsId ? kNoIndex : 0);
    }
  });
  EXPECT_EQ(count, table.fields.vec.size()) << table.name;
}

TEST(PackCodec, TheSchemaHasTheFieldsOfTheRecords) {
  std::ifstream file(TICKGATE_SOURCE_DIR "/proto/pack.fbs");
  const std::string schema(std::istreambuf_iterator<char>(file), {});
  flatbuffers::Parser parser;
  ASSERT_TRUE(parser.Parse(schema.c_str())) << parser.error_;
  ExpectTable<Pack>(*parser.root_struct_def_);
}

TEST(PackCodec, ADecodedPackPlaysLikeTheOriginal) {
  const Registry registry;
  auto paths = FindPacks(TICKGATE_SOURCE_DIR "/tests/cases");
  std::ranges::copy(FindPacks(TICKGATE_SOURCE_DIR "/examples/skills"), std::back_inserter(paths));
  std::set<uint64_t> fingerprints;
  for (const std::filesystem::path& path : paths) {
    SCOPED_TRACE(path);
    const LoadedPack loaded = LoadPack(path, registry);
    const std::vector<uint8_t> bytes = EncodePack(*loaded.pack);
    const auto decoded = DecodePack(bytes, registry);
    ASSERT_TRUE(decoded.ok()) << decoded.error().message;
    EXPECT_EQ(EncodePack(**decoded), bytes);
    const auto checksum = [&](const std::shared_ptr<const Pack>& pack) {
      return RunScenario(pack, *loaded.pack->scenario, 30, [](const TraceLine&) {})->checksum;
    };
    EXPECT_EQ(checksum(*decoded), checksum(loaded.pack));
    fingerprints.insert(PackFingerprint(**decoded));
  }
  EXPECT_GT(paths.size(), 1U);
  EXPECT_EQ(fingerprints.size(), paths.size());
}

TEST(PackCodec, OnlyAPackWithLaterWordsHasTheLaterDigit) {
  const auto digit = [](const std::string& skill) {
    const std::string path = TICKGATE_SOURCE_DIR "/examples/skills/" + skill + ".yaml";
    return EncodePack(*LoadPack(path, Registry()).pack).at(7);
  };
  EXPECT_EQ(digit("homing_missile"), '1');
  EXPECT_EQ(digit("disjoint"), '2');
}

TEST(PackCodec, BytesMayLieAtAnyAddress) {
  std::vector<uint8_t> bytes = EncodePack(*Everything());
  bytes.insert(bytes.begin(), 0);
  EXPECT_TRUE(DecodePack(std::span(bytes).subspan(1), Registry()).ok());
}

TEST(PackCodec, TheFingerprintIgnoresOnlyFilesAndPlaces) {
  Pack pack = *Everything();
  const uint64_t original = PackFingerprint(pack);
  pack.files = {{"elsewhere.json"}};
  pack.clips[0].place = {0, 99, 99};
  EXPECT_EQ(PackFingerprint(pack), original);
  ++pack.clips[0].at.count;
  EXPECT_NE(PackFingerprint(pack), original);
}

TEST(PackCodec, AMissingExtensionIsNamed) {
  Pack pack = *Everything();
  pack.verbs[0].name = "levitate";
  const auto decoded = DecodePack(EncodePack(pack), Registry());
  ASSERT_FALSE(decoded.ok());
  EXPECT_NE(decoded.error().message.find("levitate"), std::string::npos);
}

TEST(PackCodec, AFieldFromANewerVersionIsRefused) {
  const size_t fields = std::ranges::count(FieldList<Pack>::kNames, ',') + 1;
  flatbuffers::FlatBufferBuilder builder;
  const flatbuffers::uoffset_t start = builder.StartTable();
  builder.AddElement<uint8_t>(flatbuffers::FieldIndexToOffset(fields), 1, 0);
  builder.Finish(flatbuffers::Offset<flatbuffers::Table>(builder.EndTable(start)), "TGP1");
  const auto decoded = DecodePack({builder.GetBufferPointer(), builder.GetSize()}, Registry());
  ASSERT_FALSE(decoded.ok());
  EXPECT_NE(decoded.error().message.find("newer version"), std::string::npos);
}

TEST(PackCodec, ANewerFormatIsRefusedByItsVersionWhateverFollows) {
  const std::vector<uint8_t> bytes = {9, 9, 9, 9, 'T', 'G', 'P', '3', 9};
  EXPECT_EQ(DecodePack(bytes, Registry()).error().message,
            "the compiled pack's format is version 3, and this program reads up to version 2");
  EXPECT_EQ(DecodePack(std::span(bytes).subspan(1), Registry()).error().message,
            "it isn't a compiled pack");
}

TEST(PackCodec, AnExtensionIsNamedEvenBesideEveryBuiltInAction) {
  const Registry registry;
  Pack pack = *Everything();
  pack.verbs.clear();
  for (const ActionSpec& action : registry.actions()) pack.verbs.push_back({{action.name}});
  pack.verbs.push_back({{"levitate"}});
  EXPECT_EQ(DecodePack(EncodePack(pack), registry).error().message,
            "the pack uses the action \"levitate\", which this program lacks");
}

TEST(PackCodec, TruncatedBytesAreRefused) {
  const Registry registry;
  const std::vector<uint8_t> bytes = EncodePack(*Everything());
  // The last few bytes may be padding.
  for (size_t size = 0; size + 8 < bytes.size(); size += 1 + size / 16) {
    EXPECT_FALSE(DecodePack(std::span(bytes).first(size), registry).ok()) << size;
  }
}

TEST(PackCodec, OffsetsThatShareOneLargeStringAreRefused) {
  flatbuffers::FlatBufferBuilder builder;
  const auto table_of = [&](auto offset) {
    const flatbuffers::uoffset_t start = builder.StartTable();
    builder.AddOffset(flatbuffers::FieldIndexToOffset(0), offset);
    return flatbuffers::Offset<flatbuffers::Table>(builder.EndTable(start));
  };
  const auto name = table_of(builder.CreateString(std::string(100'000, 'x')));
  builder.Finish(table_of(builder.CreateVector(std::vector(100'000, name))), "TGP1");
  const auto decoded = DecodePack({builder.GetBufferPointer(), builder.GetSize()}, Registry());
  ASSERT_FALSE(decoded.ok());
  EXPECT_EQ(decoded.error().message, "the compiled pack would take too much memory");
}

TEST(PackCodec, ADamagedPackIsRefusedOrPlaysSafely) {
  const Registry registry;
  const std::shared_ptr<const Pack> original = Everything();
  std::mt19937_64 random(1);
  int refused = 0;
  constexpr int kTries = 300;
  for (int i = 0; i < kTries; ++i) {
    Pack pack = *original;
    DamageOneField(pack, random);
    const auto decoded = DecodePack(EncodePack(pack), registry);
    if (decoded.ok()) PlayEverything(*decoded);
    refused += decoded.ok() ? 0 : 1;
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, kTries);
}

}  // namespace
}  // namespace tickgate
