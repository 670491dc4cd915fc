#include "tools/cli/authoring/studio.h"

#include <csignal>
#include <cstdio>
#include <utility>

#include <fmt/core.h>

#include "tools/cli/authoring/authoring.h"
#include "tools/io/listen_address.h"
#include "tools/studio/api.h"

namespace tickgate {

ExitStatus RunStudio(const StudioOptions& options, const Registry& registry) {
  Result<studio::Folder> folder = studio::Folder::Open(options.path);
  if (!folder.ok()) return Fail(folder.error().message);
  const Result<ListenAddress> address = ResolveListenAddress(options.listen);
  if (!address.ok()) return Fail(address.error().message);
  if (!address->loopback) {
    return Fail(fmt::format(
        "the studio serves only its own user, so it listens on loopback, which {} is not; reach "
        "it from another machine through `ssh -L`",
        options.listen.host));
  }
  studio::Studio studio{std::move(*folder), registry, SchemaText(registry), studio::PageFiles(),
                        address->endpoint.host};
  if (studio.page.empty()) {
    return Fail(
        "this program was built without the studio's page, which takes Node.js 18 and npm to "
        "build; run `./dev build`, or `npm ci && npm run build` in tools/studio/page and then "
        "build again");
  }

  EventLoop loop;
  const auto listener = HttpListener::Open(
      address->endpoint, loop, [&](const HttpRequest& request) { return Answer(studio, request); },
      studio::kMaxStudioRequestBytes);
  if (!listener.ok()) return Fail(listener.error().message);
  loop.OnSignals({SIGINT, SIGTERM}, [&](int /*signal*/) { loop.Stop(); });
  const std::string url =
      fmt::format("http://{}/", Endpoint{studio.host, (*listener)->port()}.ToString());
  if (options.json) {
    fmt::print("{{\"url\":{}}}\n", JsonText(url));
  } else {
    fmt::print("The studio is at {} until you press Ctrl+C.\n", url);
  }
  std::fflush(stdout);
  loop.Run();
  return ExitStatus::kSuccess;
}

}  // namespace tickgate
