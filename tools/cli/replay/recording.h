// A replay or a state dump, opened from its file. Every error names the file.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "proto/replay/player.h"
#include "proto/replay/recut.h"
#include "tools/io/files.h"

namespace tickgate {

struct Recording {
  // With `hz`, it plays the match cut into frames of that rate.
  static Result<Recording> Open(const std::string& path, const Registry& registry,
                                std::optional<int32_t> hz = std::nullopt) {
    Result<MappedFile> file = MappedFile::Open(path);
    if (!file.ok()) return file.error();
    Result<std::vector<uint8_t>> recut =
        hz ? RecutReplay(file->bytes(), *hz) : std::vector<uint8_t>();
    if (!recut.ok()) return Error{path + ": " + recut.error().message};
    Result<ReplayPlayer> player = ReplayPlayer::Open(hz ? Bytes(*recut) : file->bytes(), registry);
    if (!player.ok()) return Error{path + ": " + player.error().message};
    return Recording{path, std::move(*file), std::move(*recut), std::move(*player)};
  }

  const Simulation& world() const { return player.simulation(); }

  std::optional<Error> Seek(FrameNumber frame) {
    if (player.Seek(frame)) return std::nullopt;
    if (player.error()) return Error{path + ": " + player.error()->message};
    return Error{fmt::format("{} {} frame {}, so it has no frame {}", path,
                             player.header().state_dump ? "is a state at" : "ends at",
                             world().next_frame().value, frame.value)};
  }

  std::string path;
  MappedFile file;
  std::vector<uint8_t> recut;
  ReplayPlayer player;
};

}  // namespace tickgate
