#include "server/host/store/resume_files.h"

#include <array>
#include <utility>

#include "proto/codec/byte_codec.h"
#include "server/host/common/hex_text.h"

namespace tickgate {
namespace {

// Each file's payload begins with its version.
constexpr uint64_t kSeatsVersion = 2;
constexpr uint64_t kCheckpointVersion = 1;
constexpr std::array kSavedDurations = {&MatchConfig::wait, &MatchConfig::token_lifetime,
                                        &MatchConfig::spectator_delay, &MatchConfig::abandon_after};
// A seats file that has grown this large is replaced.
constexpr size_t kLongestSeatsFile = size_t{1} << 20U;

std::vector<uint8_t> Wrap(Bytes payload, FrameNumber frame, size_t offset) {
  std::vector<uint8_t> bytes;
  AppendEnvelope({.kind = EnvelopeKind::kPrivate, .frame = frame, .payload = payload}, offset,
                 bytes);
  return bytes;
}

}  // namespace

MatchPaths::MatchPaths(const std::filesystem::path& data, MatchId match)
    : journal(data / (MatchName(match) + ".tgr")),
      result(ResultsFolder(data) / (MatchName(match) + ".json")),
      labels(ResultsFolder(data) / (MatchName(match) + ".labels")),
      seats(ResumeFolder(data) / (MatchName(match) + ".seats")),
      checkpoint(ResumeFolder(data) / (MatchName(match) + ".checkpoint")) {}

std::filesystem::path MatchPaths::ResumeFolder(const std::filesystem::path& data) {
  return data / "resume";
}

std::filesystem::path MatchPaths::ResultsFolder(const std::filesystem::path& data) {
  return data / "results";
}

Result<SeatsFile::Contents> SeatsFile::Read(Disk& disk, const std::filesystem::path& path) {
  const Result<FileBytes> file = disk.Read(path);
  if (!file.ok()) return file.error();
  Contents contents;
  Bytes last;
  // It reads on past damage, or a token that was withdrawn after that would work again.
  for (size_t offset = 0; offset < file->bytes.size();) {
    if (const Result<Envelope> envelope = ReadEnvelope(file->bytes, offset); envelope.ok()) {
      last = envelope->payload;
      contents.stored = offset;
    } else {
      offset += kRecordAlignment;
    }
  }

  ByteReader reader(last);
  const uint64_t version = reader.Varint();
  if (reader.ok() && version > kSeatsVersion) {
    return Error{
        fmt::format("{}: its format is version {}, and this program reads up to version {}",
                    path.string(), version, kSeatsVersion)};
  }
  if (version == 0) reader.Fail();
  contents.home.shard = reader.Varint32();
  if (version >= 2) {
    contents.home.port = reader.Integer<uint16_t>();
    contents.home.advertised = reader.Text();
  }
  contents.config.request = reader.Integer<uint64_t>();
  for (const auto field : kSavedDurations) contents.config.*field = Duration(reader.Signed());
  if (!reader.ok()) return Error{path.string() + " is damaged"};
  contents.admissions.assign(reader.rest().begin(), reader.rest().end());
  return contents;
}

SeatsFile::SeatsFile(Disk& disk, std::filesystem::path path, const Contents& contents,
                     std::unique_ptr<AppendFile> file, UnsyncedBytes& total)
    : disk_(disk), path_(std::move(path)), total_(total), file_(std::move(file)) {
  const MatchHome& home = contents.home;
  ByteWriter writer(settings_);
  writer.Varint(kSeatsVersion);
  writer.Varint(home.shard);
  writer.Integer(home.port);
  writer.Text(home.advertised);
  writer.Integer(contents.config.request);
  for (const auto field : kSavedDurations) writer.Signed((contents.config.*field).count());
  latest_ = settings_;
  ByteWriter(latest_).Raw(contents.admissions);
}

bool SeatsFile::Save(Bytes admissions) {
  const std::lock_guard lock(mutex_);
  latest_ = settings_;
  ByteWriter(latest_).Raw(admissions);
  return AppendLatest();
}

// While the disk fails, only the latest save waits for it.
bool SeatsFile::AppendLatest() {
  latest_is_owed_ = file_->behind();
  return !latest_is_owed_ && file_->Append(Wrap(latest_, {}, file_->size()));
}

bool SeatsFile::behind() const {
  const std::lock_guard lock(mutex_);
  return latest_is_owed_ || file_->behind();
}

bool SeatsFile::empty() const {
  const std::lock_guard lock(mutex_);
  return file_->size() == 0;
}

std::optional<Error> SeatsFile::Sync() {
  if (file_->size() >= kLongestSeatsFile) Shorten();
  for (bool owed = true; owed;) {
    if (auto error = file_->Sync()) return error;
    const std::lock_guard lock(mutex_);
    if (latest_is_owed_) AppendLatest();
    owed = latest_is_owed_;
  }
  if (auto error = file_->Sync()) return error;
  if (auto error = renamed_ ? disk_.SyncFolder(path_.parent_path()) : std::nullopt) return error;
  renamed_ = false;
  return std::nullopt;
}

// If it fails, the long file still serves.
void SeatsFile::Shorten() {
  Result<std::unique_ptr<DiskFile>> draft = disk_.Open(DraftOf(path_), Disk::Opening::kEmpty);
  if (!draft.ok()) return;
  auto file = std::make_unique<AppendFile>(std::move(*draft), Bytes(), total_);
  std::unique_lock lock(mutex_);
  const std::vector<uint8_t> saved = latest_;
  lock.unlock();
  file->Append(Wrap(saved, {}, 0));
  if (file->Sync() || disk_.Rename(DraftOf(path_), path_)) {
    disk_.Remove(DraftOf(path_));
    return;
  }
  renamed_ = true;
  lock.lock();
  file_.swap(file);
  latest_is_owed_ = latest_ != saved;
  // Closing the old file frees its blocks, which a save mustn't wait for.
  lock.unlock();
}

std::optional<Error> WriteCheckpoint(Disk& disk, const std::filesystem::path& path,
                                     const Checkpoint& checkpoint) {
  std::vector<uint8_t> payload;
  ByteWriter writer(payload);
  writer.Varint(kCheckpointVersion);
  writer.Varint(checkpoint.start.offset);
  writer.Signed(checkpoint.start.frame.value);
  writer.Raw(checkpoint.state);
  return WriteWhole(disk, path, Wrap(payload, checkpoint.next_frame, 0));
}

std::optional<Checkpoint> ReadCheckpoint(Disk& disk, const std::filesystem::path& path) {
  const Result<FileBytes> file = disk.Read(path);
  if (!file.ok()) return std::nullopt;
  size_t offset = 0;
  const Result<Envelope> envelope = ReadEnvelope(file->bytes, offset);
  if (!envelope.ok()) return std::nullopt;
  ByteReader reader(envelope->payload);
  if (reader.Varint() != kCheckpointVersion) return std::nullopt;
  Checkpoint checkpoint{.next_frame = envelope->frame};
  checkpoint.start.offset = reader.Varint(SIZE_MAX);
  checkpoint.start.frame.value = reader.Signed();
  if (!reader.ok() || checkpoint.start.frame > checkpoint.next_frame) return std::nullopt;
  checkpoint.state.assign(reader.rest().begin(), reader.rest().end());
  return checkpoint;
}

}  // namespace tickgate
