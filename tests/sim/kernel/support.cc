#include "tests/sim/kernel/support.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "sim/authoring/load.h"

namespace tickgate {
namespace {

std::shared_ptr<const Pack> Checked(const LoadedPack& loaded, const std::string& source) {
  if (loaded.pack == nullptr) throw std::runtime_error(loaded.errors[0].ToString() + "\n" + source);
  return loaded.pack;
}

}  // namespace

std::shared_ptr<const Pack> PackAt(const std::string& path, const Registry& registry) {
  return Checked(LoadPack(TICKGATE_SOURCE_DIR "/" + path, registry), path);
}

std::shared_ptr<const Pack> PackFrom(const std::string& text) {
  static const Registry registry;
  const SourceFile file{"pack.yaml", text};
  return Checked(LoadPack({&file, 1}, registry), text);
}

size_t EventLog::Count(EventKind kind, std::string_view name) const {
  return std::ranges::count_if(
      events, [&](const Event& event) { return event.kind == kind && event.name == name; });
}

Frame NextFrame(const Simulation& server, std::vector<Message> messages) {
  return {.number = server.next_frame(),
          .effects = {server.effects().begin(), server.effects().end()},
          .messages = std::move(messages)};
}

Frame RandomFrame(const Simulation& server, Random& random) {
  Frame frame = NextFrame(server);
  const auto seat = [&] { return Seat::At(random.Below(server.setup().seats)); };
  const auto axis = [&] { return Fixed::FromInt(static_cast<int32_t>(random.Below(401)) - 200); };
  for (uint64_t left = random.Below(3); left > 0; --left) {
    frame.messages.push_back({.seat = seat(),
                              .name = MessageId::At(random.Below(server.pack().messages.size())),
                              .release = random.Below(4) == 0,
                              .early = static_cast<uint32_t>(random.Below(3)),
                              .aim = {axis(), axis()},
                              .target = server.HeroOf(seat())});
  }
  if (random.Below(30) == 0) frame.presence.push_back({seat(), random.Below(2) == 0});
  return frame;
}

}  // namespace tickgate
