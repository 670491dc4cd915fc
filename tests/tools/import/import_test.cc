// What the command line doesn't reach: files in memory, and a folder that nothing may leave.
#include "tools/import/import.h"

#include <algorithm>
#include <set>

#include <gtest/gtest.h>

#include "sim/authoring/load.h"
#include "sim/authoring/text/files.h"
#include "sim/lookup.h"

namespace tickgate {
namespace {

const std::filesystem::path kFixtures = TICKGATE_SOURCE_DIR "/tests/tools/import/fixtures";

// Without their folders, as a browser gives them.
std::vector<SourceFile> Dropped(std::initializer_list<const char*> paths) {
  std::vector<SourceFile> files;
  for (const char* path : paths) {
    files.push_back({(kFixtures / path).filename(), *ReadFileBytes(kFixtures / path, SIZE_MAX)});
  }
  return files;
}

Imported ImportOne(const std::vector<SourceFile>& files) {
  const ImportBatch batch = ImportEach(files);
  EXPECT_EQ(batch.imports.size(), 1U);
  EXPECT_EQ(batch.unused, std::vector<std::string>{});
  return batch.imports.at(0);
}

TEST(ImportEach, GivesWhatTheDiskGivesInAnyOrder) {
  const Importer disk = DiskImporter({}, ImportOutput::kPack);
  const std::string slash =
      disk({kFixtures / "Assets/Slash.playable", kFixtures / "slash.map.yaml"}).text;
  ASSERT_NE(slash.find("hitbox"), std::string::npos);
  std::vector<SourceFile> files =
      Dropped({"slash.map.yaml", "Assets/Clips/Swing.anim", "Assets/Clips/Swing.anim.meta",
               "Assets/Slash.playable", "Assets/Scripts/HitMarker.cs.meta",
               "Assets/Scripts/Footstep.signal.meta"});
  for (size_t turn = 0; turn < files.size(); ++turn) {
    std::ranges::rotate(files, files.begin() + 1);
    EXPECT_EQ(ImportOne(files).text, slash);
  }
  EXPECT_EQ(ImportOne(Dropped({"ogre_skeleton.json", "ogre_fsm.json"})).text,
            disk({kFixtures / "ogre_fsm.json"}).text);
}

TEST(ImportEach, FindsAMapsTilesetsAndTemplatesByTheirNamesAlone) {
  const Imported imported = ImportOne(Dropped(
      {"tiled/sets/tower.tx", "tiled/keep.map.yaml", "tiled/sets/stone.tsx", "tiled/keep.tmx"}));
  EXPECT_NE(imported.text.find("tower"), std::string::npos);
  EXPECT_EQ(imported.text, DiskImporter({}, ImportOutput::kPack)(
                               {kFixtures / "tiled/keep.tmx", kFixtures / "tiled/keep.map.yaml"})
                               .text);
  EXPECT_TRUE(imported.warnings.empty());
}

TEST(ImportEach, GivesEachEditorsFileItsOwnCompanions) {
  const ImportBatch batch = ImportEach(
      Dropped({"wisp.json", "ogre_skeleton.json", "ogre_fsm.json", "Assets/Slash.playable",
               "slash.map.yaml", "tiled/keep.map.yaml", "tiled/keep.tmx", "tiled/sets/tower.tx",
               "tiled/sets/stone.tsx", "Assets/Clips/Swing.anim"}));
  std::vector<std::set<std::string>> sources;
  for (const Imported& imported : batch.imports) {
    EXPECT_TRUE(imported.errors.empty());
    sources.emplace_back(imported.sources.begin(), imported.sources.end());
  }
  // Without its `.meta` file, the timeline can't know the clip for its own.
  const std::vector<std::set<std::string>> wanted = {
      {"Slash.playable", "slash.map.yaml"},
      {"keep.tmx", "keep.map.yaml", "stone.tsx", "tower.tx"},
      {"ogre_fsm.json", "ogre_skeleton.json"},
      {"wisp.json"},
      {"Swing.anim"}};
  EXPECT_EQ(sources, wanted);
  EXPECT_TRUE(batch.unused.empty());
}

TEST(ImportEach, GivesAMachineASkeletonOfAnyName) {
  std::vector<SourceFile> files = Dropped({"ogre_fsm.json", "ogre_skeleton.json"});
  const std::string wanted = ImportOne(files).text;
  files[1].name = "bones.json";
  EXPECT_EQ(ImportOne(files).text, wanted);
}

TEST(ImportEach, LeavesNoFileUnaccountedFor) {
  EXPECT_EQ(ImportEach(Dropped({"ogre_fsm.json", "wisp.json"})).imports.size(), 2U);
  EXPECT_EQ(ImportEach(Dropped({"wisp.json", "tiled/sets/tower.tx"})).unused,
            std::vector<std::string>{"tower.tx"});
  std::vector<SourceFile> namesakes = Dropped({"wisp.json", "ogre_skeleton.json"});
  namesakes[1].name = namesakes[0].name;
  const ImportBatch batch = ImportEach(namesakes);
  ASSERT_EQ(batch.imports.size(), 2U);
  EXPECT_EQ(batch.imports[1].errors.size(), 1U);
}

TEST(DiskImporter, ReadsNothingOutsideItsRoot) {
  const std::filesystem::path root = kFixtures / "Assets";
  const Importer importer = DiskImporter(root);
  EXPECT_NE(importer({root / "Slash.playable"}).text.find("Footstep"), std::string::npos);
  for (const ImportOrder& order :
       {ImportOrder{root / "../wisp.json"},
        ImportOrder{root / "Slash.playable", kFixtures / "slash.map.yaml"},
        ImportOrder{root / "Slash.playable", {}, kFixtures}}) {
    const Imported imported = importer(order);
    EXPECT_EQ(imported.text, "");
    EXPECT_EQ(imported.errors.size(), 1U);
  }
}

TEST(LoadPack, ReadsTheEditorsFilesAndMapsThatAPackImports) {
  const LoadedPack edited = LoadPack(TICKGATE_SOURCE_DIR "/tests/released/1.0.0/pack", Registry());
  EXPECT_NE(edited.pack, nullptr);
  const LoadedPack mapped = LoadPack(TICKGATE_SOURCE_DIR "/examples/moba", Registry());
  ASSERT_NE(mapped.pack, nullptr);
  EXPECT_FALSE(WallsOf(*mapped.pack).empty());
}

TEST(LoadPack, RefusesAnImportFromMemory) {
  const SourceFile file{"pack.yaml", "format: 1\nimport: a.playable\nunits: {a: {timeline: a}}"};
  const std::vector<Diagnostic> errors = LoadPack({&file, 1}, Registry()).errors;
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_EQ(errors[0].line, 2U);
}

}  // namespace
}  // namespace tickgate
