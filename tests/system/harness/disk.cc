#include "tests/system/harness/disk.h"

#include <utility>

#include "proto/codec/frame_codec.h"
#include "sim/core/check.h"
#include "tests/system/harness/side.h"

namespace tickgate::testing {
namespace {

class DiskJournal final : public Journal {
 public:
  DiskJournal(Disk& disk, std::function<bool()> works) : disk_(disk), works_(std::move(works)) {}

  void Append(const SealedFrame& sealed) override {
    const Running harness(Code::kHarness);
    waiting_.push_back({sealed.frame.number,
                        sealed.checksum,
                        {{sealed.encoded.begin(), sealed.encoded.end()},
                         {sealed.notes.begin(), sealed.notes.end()},
                         {sealed.late.begin(), sealed.late.end()}}});
  }

  bool Flush() override {
    const bool written = Write([&] {
      for (Waiting& frame : waiting_) {
        TICKGATE_CHECK(frame.number.value == std::ssize(disk_.frames));
        disk_.frames.push_back(std::move(frame.entry));
        disk_.checksums.push_back(frame.checksum);
      }
    });
    waiting_.clear();
    return written;
  }

  void SaveCheckpoint(FrameNumber next_frame, Bytes checkpoint) override {
    Write([&] {
      disk_.checkpoint.assign(checkpoint.begin(), checkpoint.end());
      disk_.checkpoint_frame = static_cast<size_t>(next_frame.value);
    });
  }

  bool SaveAdmissions(Bytes admissions) override {
    return Write([&] { disk_.tickets.assign(admissions.begin(), admissions.end()); });
  }

  void Finish(EndReason reason, const Simulation& /*simulation*/) override {
    if (works_()) disk_.finished = reason;
  }

 private:
  struct Waiting {
    FrameNumber number;
    uint64_t checksum = 0;
    SavedMatch::Entry entry;
  };

  template <typename Change>
  bool Write(Change&& change) {
    const Running harness(Code::kHarness);
    ++disk_.writes;
    if (works_()) change();
    return !disk_.full;
  }

  Disk& disk_;
  std::function<bool()> works_;
  std::vector<Waiting> waiting_;
};

}  // namespace

std::unique_ptr<Journal> Disk::OpenJournal(std::function<bool()> works) {
  return std::make_unique<DiskJournal>(*this, std::move(works));
}

SavedMatch Disk::Load() const {
  return {tickets,
          checkpoint,
          {frames.begin() + static_cast<ptrdiff_t>(checkpoint_frame), frames.end()}};
}

Frame Disk::FrameAt(size_t number) const {
  Frame frame;
  TICKGATE_CHECK(DecodeFrame(frames.at(number).encoded, {static_cast<int64_t>(number)}, frame));
  return frame;
}

}  // namespace tickgate::testing
