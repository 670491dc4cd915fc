// The packs that new matches get: one by default, and any others by name. A match keeps the one
// that it began with. It belongs to the RouteThread, but any may call fingerprint and stale.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "server/host/options.h"

namespace tickgate {

// Why no match could be played with one of the packs, if none could.
std::optional<Error> CheckPlayable(const Pack& plain, const NamedPacks& named);

class CurrentPacks {
 public:
  explicit CurrentPacks(const ServerOptions& options);

  // Logs what came of it. A failure of any changes none.
  std::optional<Error> Reload();

  const std::shared_ptr<const Pack>& plain() const { return plain_; }
  const NamedPacks& named() const { return named_; }
  uint64_t fingerprint() const { return fingerprint_; }
  const std::map<std::string, uint64_t>& fingerprints() const { return fingerprints_; }
  // Whether the last reload failed.
  bool stale() const { return stale_; }

 private:
  void Take(std::shared_ptr<const Pack> plain, NamedPacks named);
  std::optional<Error> Load();

  PackLoader load_plain_;
  std::function<Result<NamedPacks>()> load_named_;
  std::shared_ptr<const Pack> plain_;
  NamedPacks named_;
  std::atomic<uint64_t> fingerprint_ = 0;
  std::map<std::string, uint64_t> fingerprints_;
  std::atomic<bool> stale_ = false;
};

}  // namespace tickgate
