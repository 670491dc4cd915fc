// The studio's routes, and who may call them. Only its own page does, so they are no public
// interface; page/src/api.ts describes them.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/io/web.h"
#include "tools/studio/disk/folder.h"
#include "tools/studio/play/play.h"
#include "tools/studio/recording/recording.h"
#include "tools/studio/recording/replay_feed.h"

namespace tickgate::studio {

// Room for the largest pack twice over, as a save sends it, with JSON's escapes.
inline constexpr size_t kMaxStudioRequestBytes = size_t{96} << 20U;

// The built page, as dist/NAME; none if the program was built without it.
std::vector<SourceFile> PageFiles();

struct HeldRecording {
  Recording recording;
  std::optional<ReplayFeed> feed;
  uint64_t last_used = 0;
  std::optional<Play> play{};
};

struct Studio {
  Folder folder;
  const Registry& registry;
  std::string schema;
  std::vector<SourceFile> page;
  std::string host;                              // The IP address that it listens on.
  std::map<uint64_t, HeldRecording> recordings;  // By the number that the page knows it by.
  // Numbers recordings too. It starts from the clock, since a page can outlive one run of the
  // program.
  uint64_t uses =
      std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
};

HttpResponse Answer(Studio& studio, const HttpRequest& request);

}  // namespace tickgate::studio
