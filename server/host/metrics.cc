#include "server/host/metrics.h"

#include <unistd.h>

#include <ctime>
#include <fstream>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

namespace tickgate {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricType;

struct CounterSpec {
  const char* name;
  const char* help;
  uint64_t Counters::* field;
};

constexpr auto kCounters = std::to_array<CounterSpec>({
    {"packets_received_total", "Datagrams and WebSocket messages.", &Counters::packets_received},
    {"packets_sent_total", "Datagrams and WebSocket messages.", &Counters::packets_sent},
    {"received_bytes_total", "Without IP and UDP headers.", &Counters::bytes_received},
    {"sent_bytes_total", "Without IP and UDP headers.", &Counters::bytes_sent},
    {"frames_total", "Frames sealed.", &Counters::frames},
    {"player_ticks_total", "Players present, summed over frames.", &Counters::player_ticks},
    {"inputs_applied_total", "Inputs sealed into a frame.", &Counters::inputs_applied},
    {"inputs_late_total", "Applied after the frame asked for.", &Counters::inputs_late},
    {"inputs_refused_total", "Inputs that are in no frame.", &Counters::inputs_refused},
    {"joins_total", "Connections made.", &Counters::joins},
    {"rejoins_total", "Connections made with a token used before.", &Counters::rejoins},
    {"migrations_total", "Connections that moved to a new address.", &Counters::migrations},
    {"snapshots_sent_total", "For joins, rejoins and repairs.", &Counters::snapshots_sent},
    {"packs_sent_total", "Packs that clients downloaded.", &Counters::packs_sent},
    {"checksums_judged_total", "Clients' checksums compared.", &Counters::checksums_judged},
    {"desyncs_total", "Clients found out of step.", &Counters::desyncs},
    {"journal_errors_total", "Matches that became unrecoverable.", &Counters::journal_errors},
});

class Page {
 public:
  void Begin(MetricType type, const std::string& name, const char* help) {
    families_.push_back({"tickgate_" + name, help, type});
  }

  void Value(double value, std::vector<ClientMetric::Label> labels = {}) {
    ClientMetric& metric = families_.back().metric.emplace_back();
    metric.label = std::move(labels);
    metric.counter.value = value;
    metric.gauge.value = value;
  }

  void Add(MetricType type, const char* name, const char* help, double value) {
    Begin(type, name, help);
    Value(value);
  }

  void Add(const char* name, const char* help, const Histogram& histogram) {
    Begin(MetricType::Histogram, name, help);
    ClientMetric::Histogram& metric = families_.back().metric.emplace_back().histogram;
    metric.sample_sum = std::chrono::duration<double>(histogram.sum).count();
    const auto& bounds = Histogram::kBoundsInMicroseconds;
    for (size_t bucket = 0; bucket < histogram.counts.size(); ++bucket) {
      metric.sample_count += histogram.counts[bucket];
      metric.bucket.push_back({metric.sample_count, bucket < bounds.size()
                                                        ? static_cast<double>(bounds[bucket]) / 1e6
                                                        : std::numeric_limits<double>::infinity()});
    }
  }

  std::string Text() const {
    const prometheus::TextSerializer serializer;
    return serializer.Serialize(families_);
  }

 private:
  std::vector<prometheus::MetricFamily> families_;
};

double ProcessCpuSeconds() {
  timespec time = {};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

// Resident pages less those of mapped files, which the system can drop and which servers share.
double PrivateResidentBytes() {
  double size = 0;
  double resident = 0;
  double shared = 0;
  std::ifstream("/proc/self/statm") >> size >> resident >> shared;
  return (resident - shared) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace

std::string MetricsText(std::span<const ShardFigures> shards, uint64_t matches_refused) {
  const auto sum = [shards](auto read) {
    double total = 0;
    for (const ShardFigures& shard : shards) total += static_cast<double>(std::invoke(read, shard));
    return total;
  };
  Page page;
  page.Add(MetricType::Gauge, "matches", "Matches held.", sum(&ShardFigures::matches));
  page.Add(MetricType::Gauge, "connections", "Players and spectators.",
           sum(&ShardFigures::connections));
  page.Add(MetricType::Counter, "matches_refused_total", "Because full or draining.",
           static_cast<double>(matches_refused));
  for (const CounterSpec& spec : kCounters) {
    page.Add(MetricType::Counter, spec.name, spec.help,
             sum([&](const ShardFigures& shard) { return shard.counters.*spec.field; }));
  }
  page.Begin(MetricType::Counter, "packets_dropped_total", "Received and ignored.");
  for (size_t drop = 0; drop < kDropKinds; ++drop) {
    page.Value(sum([&](const ShardFigures& shard) { return shard.counters.drops[drop]; }),
               {{"reason", std::string(NameOf(static_cast<Drop>(drop)))}});
  }
  page.Add(MetricType::Counter, "send_errors_total", "Datagrams that the system refused.",
           sum(&ShardFigures::send_errors));
  page.Add(MetricType::Counter, "wakeups_total", "Turns of the shards' loops.",
           sum(&ShardFigures::wakeups));

  Histogram lateness;
  Histogram step_time;
  page.Begin(MetricType::Gauge, "shard_load", "The share of a core used in the last second.");
  for (size_t index = 0; index < shards.size(); ++index) {
    page.Value(shards[index].load, {{"shard", std::to_string(index)}});
    lateness += shards[index].lateness;
    step_time += shards[index].step_time;
  }
  page.Add("tick_lateness_seconds", "From a frame's deadline to its step.", lateness);
  page.Add("step_seconds", "One step and its checksum.", step_time);
  page.Add(MetricType::Counter, "cpu_seconds_total", "User and system time, all threads.",
           ProcessCpuSeconds());
  page.Add(MetricType::Gauge, "memory_bytes", "Resident, less mapped files.",
           PrivateResidentBytes());
  return page.Text();
}

}  // namespace tickgate
