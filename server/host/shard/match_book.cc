#include "server/host/shard/match_book.h"

#include <algorithm>
#include <utility>

#include "server/host/common/clocks.h"
#include "server/host/common/log.h"
#include "server/host/store/match_events.h"
#include "sim/core/check.h"

namespace tickgate {
namespace {

using Clock = std::chrono::steady_clock;

// A match that is stepped aside is behind when it is this late, and for a while afterwards.
constexpr Duration kBehind = std::chrono::milliseconds(250);
constexpr Duration kBehindFor = std::chrono::seconds(3);
constexpr Duration kBetweenWarnings = std::chrono::minutes(1);

double InMilliseconds(Duration duration) { return InSeconds(duration) * 1000; }

std::string Describe(const std::optional<Difference>& difference) {
  if (!difference) return "the states couldn't be compared";
  const std::string owner =
      difference->unit ? fmt::format("unit {} ({})", difference->unit.serial, difference->unit_type)
                       : "the world";
  return fmt::format("{} has {} = {} on the server and {} on the client", owner, difference->field,
                     difference->ours, difference->theirs);
}

}  // namespace

MatchBook::MatchBook(MatchStore& store, Hooks hooks)
    : store_(store), hooks_(std::move(hooks)), gauge_(Clock::now()) {}

// NOLINTNEXTLINE(bugprone-exception-escape): only for want of memory, and the journals are safe.
MatchBook::~MatchBook() {
  for (const auto& [match, entry] : entries_) {
    if (entry.ended) store_.Archive({match});
  }
}

void MatchBook::Enter(const MatchConfig& config) {
  TICKGATE_CHECK(entries_.emplace(config.id.value, Entry{.config = config}).second);
  gauge_.Accept(WorkOf(config.setup));
}

void MatchBook::Forget(MatchId match) {
  auto entry = entries_.extract(match.value);
  if (entry) Release(entry.mapped());
}

void MatchBook::Release(Entry& entry) {
  if (std::exchange(entry.ended, true)) return;
  behind_until_.erase(entry.config.id.value);
  gauge_.End(WorkOf(entry.config.setup), entry.started, Clock::now());
}

void MatchBook::Sample(Duration cpu, Instant now) {
  gauge_.Sample(cpu + cpu_aside_, now);
  std::erase_if(behind_until_, [now](const auto& behind) { return behind.second <= now; });
  const bool was_late = late();
  lateness_.Sample();
  if (was_late || !late() || entries_.empty()) return;
  const auto cost = [now](const auto& each) {
    const Entry& entry = each.second;
    const bool shares = !entry.ended && !entry.watch.heavy(now);
    return shares ? entry.last_step * entry.config.setup.hz : Duration();
  };
  const Entry& costliest = std::ranges::max_element(entries_, {}, cost)->second;
  Log(LogLevel::kWarning, {costliest.config.id},
      "its shard is running late, with {} matches; this is the costliest, at {:.2f} ms a step",
      entries_.size(), InMilliseconds(costliest.last_step));
}

size_t MatchBook::CountBehind() const { return behind_until_.size(); }

MatchReport MatchBook::ReportOf(MatchStatus status) const {
  const Entry& entry = entries_.at(status.id.value);
  std::vector<SeatRole> roles = RolesOf(*entry.config.pack, entry.config.setup, status.seats);
  return {std::move(status),       std::move(roles),    entry.config.request,
          entry.config.setup.name, entry.config.labels, entry.config.pack};
}

void MatchBook::OnStepBegin(MatchId match, Duration lateness) {
  stepping_ = &entries_.at(match.value);
  cpu_before_step_.reset();
  if (stepping_->watch.suspect(now_)) cpu_before_step_ = ThreadCpuTime();
  step_began_ = Clock::now();
  // The matches that were stepped before it in this turn made it later still.
  lateness += step_began_ - now_;
  figures_.lateness.Add(InSeconds(lateness));
  lateness_.Count(lateness);
}

void MatchBook::OnStepEnd(MatchId /*match*/) {
  const Duration wall = Clock::now() - step_began_;
  figures_.step_time.Add(InSeconds(wall));
  stepping_->last_step = wall;
  stepping_->watch.OnTimed(wall, now_);
  if (cpu_before_step_ && wall > StepWatch::kLongStep) {
    stepping_->watch.OnMeasured(ThreadCpuTime() - *cpu_before_step_, now_);
  }
}

bool MatchBook::StepsAside(MatchId match) {
  return hooks_.step_aside && entries_.at(match.value).watch.heavy(now_);
}

bool MatchBook::StepsLightly(MatchId match) {
  const Entry& entry = entries_.at(match.value);
  return entry.watch.light(entry.config.setup.hz, now_);
}

void MatchBook::OnStepAside(MatchId match, Duration lateness, const std::function<void()>& step) {
  hooks_.step_aside(match, step);
  Entry& entry = entries_.at(match.value);
  if (lateness < kBehind) return;
  behind_until_[match.value] = now_ + entry.last_step + kBehindFor;
  if (now_ < entry.next_warning) return;
  entry.next_warning = now_ + kBetweenWarnings;
  Log(LogLevel::kWarning, {match},
      "can't keep up, and is {:.0f} ms behind: a step takes {:.1f} ms, and a tick lasts {:.1f}",
      InMilliseconds(lateness), InMilliseconds(entry.last_step), 1000.0 / entry.config.setup.hz);
}

void MatchBook::OnSteppedAside(MatchId match, Duration cpu) {
  stepping_ = &entries_.at(match.value);
  stepping_->last_step = cpu;
  stepping_->watch.OnMeasured(cpu, now_);
  figures_.step_time.Add(InSeconds(cpu));
  cpu_aside_ += cpu;
}

void MatchBook::OnEvent(const Event& event) {
  if (figures_.limits_hit.Count(event) && !std::exchange(stepping_->hit_a_limit, true)) {
    Log(LogLevel::kWarning, {stepping_->config.id},
        "hit a limit at frame {}: {} '{}'; its limits_hit counts any more", event.frame.value,
        NameOf(event.kind), event.name);
  }
  if (event.kind != EventKind::kGate) return;
  ++figures_.verdicts[static_cast<size_t>(event.verdict)][static_cast<size_t>(event.reason)];
}

void MatchBook::OnLinkSampled(Duration round_trip, double loss) {
  figures_.round_trip.Add(InSeconds(round_trip));
  figures_.loss.Add(loss);
}

void MatchBook::OnConnected(MatchId match, Seat seat) {
  if (seat) {
    ++figures_.players;
    store_.Tell(DescribeEvent(FeedEvent::Kind::kJoined, entries_.at(match.value).config, seat));
  }
  LogLine(LogLevel::kDebug, {match, seat}, "connected");
}

void MatchBook::OnDisconnected(MatchId match, Seat seat, CloseReason reason) {
  if (seat) {
    --figures_.players;
    store_.Tell(DescribeEvent(FeedEvent::Kind::kLeft, entries_.at(match.value).config, seat,
                              NameOf(reason)));
  }
  // What an operator is asked about afterwards is who dropped out.
  Log(seat && reason != CloseReason::kFinished ? LogLevel::kInfo : LogLevel::kDebug, {match, seat},
      "disconnected: {}", NameOf(reason));
}

void MatchBook::OnDesync(const DesyncReport& report) {
  if (!report.kept) return;
  store_.SaveDesync(entries_.at(report.match.value).config, report);
  Log(LogLevel::kWarning, {report.match, report.seat}, "out of step at frame {}: {}; see {}.*.tgs",
      report.frame.value, Describe(report.difference), DumpsName(report.match, report));
}

void MatchBook::OnStarted(MatchId match) {
  NoteRunning(match);
  store_.Tell(DescribeEvent(FeedEvent::Kind::kStarted, entries_.at(match.value).config));
}

void MatchBook::NoteRunning(MatchId match) {
  Entry& entry = entries_.at(match.value);
  if (entry.ended || std::exchange(entry.started, true)) return;
  entry.watch.OnStart(now_);
  gauge_.Start(WorkOf(entry.config.setup), Clock::now());
  LogLine(LogLevel::kDebug, {match}, "running");
}

void MatchBook::OnEnded(const MatchStatus& status) {
  Release(entries_.at(status.id.value));
  ++figures_.endings[static_cast<size_t>(*status.end_reason)];
  MatchReport result = ReportOf(status);
  for (SeatStatus& seat : result.status.seats) seat.connected = false;
  result.status.spectators = 0;
  result.status.recoverable = store_.IsWhole(status.id);
  store_.SaveResult(status.id, MatchJson(result));
  Log(LogLevel::kInfo, {status.id}, "ended after {} frames: {}", status.next_frame.value,
      NameOf(*status.end_reason));
}

void MatchBook::OnRemoved(MatchId match) {
  store_.Archive(match);
  Forget(match);
  hooks_.on_removed();
}

}  // namespace tickgate
