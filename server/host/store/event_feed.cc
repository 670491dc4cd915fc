#include "server/host/store/event_feed.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "proto/codec/byte_codec.h"
#include "proto/replay/envelope.h"
#include "server/host/common/hex_text.h"
#include "server/host/common/log.h"

namespace tickgate {
namespace {

// Each record's payload begins with it.
constexpr uint64_t kFeedVersion = 1;
constexpr std::string_view kFeedExtension = ".events";
// A file that has grown this large is followed by another.
constexpr size_t kFeedFileBytes = size_t{256} << 10U;
constexpr size_t kPageBytes = size_t{4} << 20U;
// Longer than any match stays after its end.
constexpr std::chrono::microseconds kEndingsRemembered = std::chrono::minutes(15);
constexpr uint64_t kFeedsShareOfBytes = 10;

void AppendEvent(const FeedEvent& event, size_t file_size, std::vector<uint8_t>& records) {
  std::vector<uint8_t> payload;
  ByteWriter writer(payload);
  writer.Varint(kFeedVersion);
  writer.Integer(event.cursor);
  writer.Integer(event.match.value);
  writer.Integer(static_cast<uint8_t>(event.kind));
  writer.Text(event.json);
  AppendEnvelope({.kind = EnvelopeKind::kPrivate, .payload = payload}, file_size + records.size(),
                 records);
}

// Gives `take` each whole event after the cursor, past any damage, for as long as it says to go on.
std::optional<Error> ReadEvents(Bytes file, uint64_t after,
                                const std::function<bool(FeedEvent)>& take) {
  for (size_t offset = 0; offset < file.size();) {
    const Result<Envelope> envelope = ReadEnvelope(file, offset);
    if (!envelope.ok()) {
      offset += kRecordAlignment;
      continue;
    }
    ByteReader reader(envelope->payload);
    if (const uint64_t version = reader.Varint(); version > kFeedVersion) {
      return Error{fmt::format("its events are version {}, and this program reads up to version {}",
                               version, kFeedVersion)};
    }
    FeedEvent event{.cursor = reader.Integer<uint64_t>()};
    if (event.cursor <= after) continue;
    event.match.value = reader.Integer<uint64_t>();
    event.kind = static_cast<FeedEvent::Kind>(reader.Integer<uint8_t>());
    event.json = reader.Text();
    if (reader.ok() && !take(std::move(event))) break;
  }
  return std::nullopt;
}

// Of the file that would hold the first event after the cursor.
size_t IndexAfter(const std::vector<uint64_t>& names, uint64_t cursor) {
  return std::max<ptrdiff_t>(1, std::ranges::upper_bound(names, cursor) - names.begin()) - 1;
}

}  // namespace

Result<std::unique_ptr<EventFeed>> EventFeed::Open(Disk& disk, Disk::Path folder) {
  std::unique_ptr<EventFeed> feed(new EventFeed(disk, std::move(folder)));
  if (auto error = feed->Recover()) return *error;
  return feed;
}

Disk::Path EventFeed::PathOf(uint64_t name) const {
  return folder_ / HashText(name).append(kFeedExtension);
}

// The newest file may show bytes that were never synced, so its events wait to be written again.
std::optional<Error> EventFeed::Recover() {
  for (const Disk::Path& file : disk_.List(folder_)) {
    const std::optional<MatchId> name = ParseMatchName(file.stem().string());
    if (name && file.extension() == kFeedExtension) names_.push_back(name->value);
  }
  if (names_.empty()) {
    names_.push_back(0);
    return std::nullopt;
  }
  std::ranges::sort(names_);
  const uint64_t newest = stored_ = found_ = names_.back();
  const uint64_t since = newest - std::min<uint64_t>(newest, kEndingsRemembered.count());
  for (const uint64_t name : std::span(names_).subspan(IndexAfter(names_, since))) {
    const Result<FileBytes> file = disk_.Read(PathOf(name));
    if (!file.ok()) return file.error();
    const auto take = [&](FeedEvent event) {
      if (event.kind == FeedEvent::Kind::kCreated) had_ended_.erase(event.match);
      if (event.kind == FeedEvent::Kind::kEnded) {
        had_ended_.insert(event.match);
        last_ending_ = event.cursor;
      }
      found_ = std::max(found_, event.cursor);
      if (name == newest) waiting_.push_back(std::move(event));
      return true;
    };
    if (auto error = ReadEvents(file->bytes, name, take)) return error;
  }
  added_ = found_;
  return std::nullopt;
}

uint64_t EventFeed::Add(FeedEvent event) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  const std::lock_guard lock(mutex_);
  event.cursor =
      std::max<int64_t>(static_cast<int64_t>(added_) + 1, now / std::chrono::microseconds(1));
  event.json.insert(1, fmt::format(R"("cursor":"{}",)", event.cursor));
  added_ = event.cursor;
  return waiting_.emplace_back(std::move(event)).cursor;
}

std::optional<Error> EventFeed::Commit(uint64_t through) {
  through = std::max(through, found_);
  if (stored_ >= through) return std::nullopt;
  const std::lock_guard committing(commit_mutex_);
  if (stored_ >= through) return std::nullopt;

  if (clean_ && newest_.size() >= kFeedFileBytes) BeginFile();
  std::unique_lock lock(mutex_);
  std::vector<uint8_t> records;
  for (const FeedEvent& event : waiting_) AppendEvent(event, newest_.size(), records);
  const ptrdiff_t count = std::ssize(waiting_);
  const uint64_t last = added_;
  lock.unlock();

  if (auto error = Store(records)) return error;
  lock.lock();
  ByteWriter(newest_).Raw(records);
  stored_ = last;
  for (const FeedEvent& event : std::span(waiting_).first(count)) {
    if (event.kind == FeedEvent::Kind::kEnded) last_ending_ = event.cursor;
  }
  waiting_.erase(waiting_.begin(), waiting_.begin() + count);
  if (on_stored_) on_stored_();
  return std::nullopt;
}

void EventFeed::BeginFile() {
  const std::lock_guard lock(mutex_);
  clean_ = false;
  newest_.clear();
  names_.push_back(stored_);
}

// After any failure the file is written afresh, since the kernel may show bytes that it has lost.
std::optional<Error> EventFeed::Store(Bytes records) {
  const Disk::Path path = PathOf(names_.back());
  std::optional<Error> error;
  if (clean_) {
    const Result<std::unique_ptr<DiskFile>> file = disk_.Open(path, Disk::Opening::kExisting);
    error = file.ok() ? (*file)->Write(newest_.size(), records) : file.error();
    if (!error) error = (*file)->Sync();
  } else {
    std::vector<uint8_t> whole = newest_;
    ByteWriter(whole).Raw(records);
    error = WriteAndSync(disk_, path, whole);
  }
  clean_ = !error;
  return error;
}

Result<EventFeed::Page> EventFeed::Read(uint64_t after, size_t most) {
  if (auto error = Commit(found_)) return *error;
  Page page;
  if (after >= stored_) return page;
  std::unique_lock lock(mutex_);
  const std::vector<uint64_t> names(
      names_.begin() + static_cast<ptrdiff_t>(IndexAfter(names_, after)), names_.end());
  const std::vector<uint8_t> newest = newest_;
  lock.unlock();

  page.missed = after != 0 && after < names.front();
  size_t bytes = 0;
  const auto take = [&](FeedEvent event) {
    page.more = page.events.size() == most || bytes >= kPageBytes;
    bytes += event.json.size();
    if (!page.more) page.events.push_back(std::move(event));
    return !page.more;
  };
  for (size_t index = 0; index < names.size() && !page.more; ++index) {
    const Disk::Path path = PathOf(names[index]);
    const Result<FileBytes> file = index + 1 < names.size() ? disk_.Read(path) : FileBytes{newest};
    if (!file.ok() && !disk_.Lacks(path)) return file.error();
    page.missed = page.missed || !file.ok();
    if (auto error = file.ok() ? ReadEvents(file->bytes, after, take) : std::nullopt) return *error;
  }
  return page;
}

EventFeed::Lives EventFeed::LivesOf(std::set<MatchId> matches) {
  std::unique_lock lock(mutex_);
  const std::vector<uint64_t> names = names_;
  std::vector<uint8_t> newest = newest_;
  for (const FeedEvent& event : waiting_) AppendEvent(event, 0, newest);
  lock.unlock();

  Lives lives;
  for (size_t count = names.size(); count > 0 && !matches.empty(); --count) {
    const Result<FileBytes> file =
        count < names.size() ? disk_.Read(PathOf(names[count - 1])) : FileBytes{newest};
    if (!file.ok()) continue;
    std::vector<FeedEvent> events;
    ReadEvents(file->bytes, 0, [&](FeedEvent event) {
      if (matches.contains(event.match)) events.push_back(std::move(event));
      return true;
    });
    for (auto event = events.rbegin(); event != events.rend(); ++event) {
      if (!matches.contains(event->match)) continue;
      if (event->kind == FeedEvent::Kind::kCreated) matches.erase(event->match);
      std::vector<FeedEvent>& life = lives[event->match];
      life.push_back(std::move(*event));
    }
  }
  for (auto& [match, life] : lives) std::ranges::reverse(life);
  return lives;
}

void EventFeed::Watch(std::function<void()> on_stored) {
  const std::lock_guard lock(mutex_);
  on_stored_ = std::move(on_stored);
}

void EventFeed::Prune(const RetentionLimits& limits) {
  if ((!limits.age && !limits.bytes) || Commit(found_)) return;
  const auto too_old = [&](uint64_t cursor) {
    const std::chrono::system_clock::time_point then{std::chrono::microseconds(cursor)};
    return limits.age && then + *limits.age <= std::chrono::system_clock::now();
  };
  const std::lock_guard committing(commit_mutex_);
  bool aged = false;
  ReadEvents(newest_, 0, [&](const FeedEvent& first) {
    aged = too_old(first.cursor);
    return false;
  });
  if (aged && clean_) BeginFile();
  // The newest file's name is what tells a restarted server where the deleted ones ended.
  if (names_.size() == 1 || (!clean_ && Store({}))) return;
  const uint64_t most_files =
      limits.bytes.value_or(UINT64_MAX) / kFeedsShareOfBytes / kFeedFileBytes;
  while (names_.size() > 1 && names_[1] <= spared_after_ &&
         (too_old(names_[1]) || names_.size() > std::max<uint64_t>(2, most_files))) {
    if (auto error = disk_.Remove(PathOf(names_.front()))) {
      return LogLine(LogLevel::kWarning, {}, error->message);
    }
    const std::lock_guard lock(mutex_);
    names_.erase(names_.begin());
  }
}

}  // namespace tickgate
