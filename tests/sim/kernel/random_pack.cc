#include "tests/sim/kernel/random_pack.h"

#include <initializer_list>
#include <map>
#include <utility>
#include <vector>

#include "sim/core/random.h"

namespace tickgate {
namespace {

// A grammar: `<name>` in a rule stands for one of that name's rules, at random.
class Grammar {
 public:
  using Rules = std::initializer_list<std::pair<std::string, std::vector<std::string>>>;

  Grammar(uint64_t seed, Rules rules)
      : random_{Scramble(seed)}, rules_(rules.begin(), rules.end()) {}

  // Deep down, only a name's first rule is used, which must lead nowhere further.
  std::string Expand(const std::string& text, int depth = 0) {
    std::string result;
    size_t done = 0;
    for (size_t open = text.find('<'); open != std::string::npos; open = text.find('<', done)) {
      const size_t close = text.find('>', open);
      const std::vector<std::string>& choices = rules_.at(text.substr(open + 1, close - open - 1));
      result += text.substr(done, open - done);
      result += Expand(choices[depth > 7 ? 0 : random_.Below(choices.size())], depth + 1);
      done = close + 1;
    }
    return result + text.substr(done);
  }

 private:
  Random random_;
  std::map<std::string, std::vector<std::string>> rules_;
};

}  // namespace

std::string WildPack(uint64_t seed) {
  Grammar grammar(
      seed,
      {
          {"time", {"0", "0.01", "0.1", "1/7", "0.25", "0.33", "0.5"}},
          {"span", {"0.2", "0.02", "0.11", "1/3", "0.5"}},
          {"n", {"0", "1", "2"}},
          {"attribute", {"hp", "mana", "pace"}},
          {"who", {"self", "source", "target", "owner", "nearest(enemy(other))", "var.u"}},
          {"number",
           {"3", "-2", "0.5", "self.<attribute>", "random(0, 9)", "var.v", "amount", "elapsed",
            "stacks(s<n>)", "count(1, 80)", "<number> * <number>", "<number> + <number>",
            "distance(<who>)", "state_progress", "travelled", "source.hp", "charges(k<n>)"}},
          {"test",
           {"1", "chance(0.5)", "self.hp > 50", "not has(s<n>)", "crowded", "happened(ping) > 2",
            "held(m<n>)", "playing(t<n>)", "in_state(q<n>)", "<number> > <number>"}},
          {"place", {"[30, 0]", "aim", "<who>", "self + facing * 40", "[<number>, <number>]"}},
          {"shape",
           {"circle: 40", "box: [90, 30]", "cone: [80, 100]", "circle: 300, max_hits: 1",
            "circle: 60, team: any, order: other.hp"}},
          {"deed",
           {"cue: c",
            "add: {<attribute>: \"<number>\"}",
            "set: {<attribute>: \"<number>\"}",
            "let: {v: \"<number>\"}",
            "remember: {u: \"<who>\"}",
            "move: {by: [25, -10]}",
            "move: {to: \"<place>\", height: 5}",
            "teleport: \"<place>\"",
            "walk_to: \"<place>\"",
            "steer: stick",
            "face: \"<place>\"",
            "hitbox: {<shape>, do: <actions>}",
            "damage: \"<number>\"",
            "set_amount: 1",
            "apply: s<n>",
            "dispel: s<n>",
            "spawn: {type: pet, do: <action>}",
            "play: t<n>",
            "resume: t<n>",
            "stop: {timeline: t<n>, mode: <stop>}",
            "stop: {timeline: t<n>, mode: <stop>}",
            "stop: {skill: k<n>}",
            "cast: k<n>",
            "interrupt: true",
            "recharge: k<n>",
            "trigger: go",
            "emit: ping",
            "send: m<n>",
            "score: 1"}},
          {"stop", {"cancel", "skip", "rewind", "hold", "skip_rewind"}},
          {"action",
           {"{cue: c}", "{<deed>}", "{<deed>}", "{<deed>, if: \"<test>\"}",
            "{<deed>, on: \"<who>\"}"}},
          {"actions", {"<action>", "[<action>, <action>]"}},
          {"event",
           {"ping", "start", "end", "damaged", "before_damage", "dealt", "hit", "cast", "wall",
            "arrived"}},
          {"trait",
           {"tags: marked", "tags: intangible", "forbid: m<n>", "immune: s<n>", "clock: 0.7",
            "clock: 2", "modify: {<attribute>: {percent: \"<number>\"}}",
            "hooks: [{when: <event>, do: <actions>}]", "hooks: [{when: <event>, do: <actions>}]"}},
          {"side", {"both", "both", "both", "server"}},
          {"clip",
           {"{at: <time>, cue: c}", "{at: <time>, side: <side>, <deed>}",
            "{at: <time>, for: <span>, side: <side>, if: \"<test>\", <deed>}",
            "{at: <time>, for: <span>, every: 0.07, side: <side>, <deed>}",
            "{at: <time>, for: <span>, side: <side>, <trait>}",
            "{at: <time>, for: <span>, side: <side>, hitbox: {<shape>, do: <actions>}}",
            "{at: <time>, for: <span>, chase: {to: \"<place>\", speed: 200}}",
            "{at: <time>, for: <span>, attach: \"<who>\"}",
            "{at: <time>, for: <span>, aura: {status: s<n>, circle: 70, team: any}}",
            "{at: <time>, side: <side>, jump: [{to: <mark>, if: \"<test>\"}]}",
            "{at: <time>, for: <span>, jump: [{to: <mark>, when: ping}]}",
            "{at: <time>, for: <span>, every: 0.1, jump: [{to: <mark>, if: \"<test>\"}]}",
            "{at: <time>, for: <span>, jump: [{to: <mark>, if: \"<test>\"}]}"}},
          {"mark", {"late", "early", "last"}},
          {"timeline",
           {"{length: 1, mode: <mode>, update: <update>, marks: {early: 0.1, late: 0.6, last: 1}, "
            "groups: [{name: g, tracks: [{name: a, clips: [<clip>, <clip>]}, {name: b, clips: "
            "[<clip>, <clip>]}]}]}"}},
          {"mode", {"once", "once", "loop", "ping_pong"}},
          {"update", {"fixed", "fixed", "unscaled"}},
          {"node",
           {"{wait: <span>}", "<action>", "{play: t<n>}", "{play: t<n>}", "[<node>, <node>]",
            "{selector: [<node>, <node>]}", "{parallel: [<node>, <node>]}",
            "{race: [<node>, <node>]}", "{invert: <node>}", "{repeat: <node>, times: 2}",
            "{repeat: <node>}", "{guard: \"<test>\", do: <node>}", "{require: \"<test>\"}",
            "{wait: {event: ping}}", "{wait: {release: m<n>}}", "{wait: {until: \"<test>\"}}"}},
          {"stacking", {"refresh", "stack", "extend", "replace", "ignore", "separate"}},
          {"status",
           {"{for: <span>, stacking: <stacking>, max_stacks: 3, <trait>}",
            "{for: 1, stacking: <stacking>, max_stacks: 2, timeline: t<n>, <trait>}",
            "{for: <span>, update: unscaled, clock: 0, interrupt: true}"}},
          {"when",
           {"trigger: go", "complete: true", "trigger: go, window: [0.3, 0.8]", "if: \"<test>\"",
            "exit_time: 0.5"}},
          {"state",
           {"{<trait>, transitions: [{to: q<n>, <when>}]}",
            "{timeline: t<n>, transitions: [{to: q<n>, <when>}, {to: q<n>, <when>}]}"}},
          {"gating",
           {"defer: 0.3", "defer: held, release: <action>", "lock: m0", "unlock: [m1, m2]",
            "priority: 1, interrupt: true", "if: \"<test>\""}},
          {"aim", {"direction", "point", "unit"}},
          {"skill", {"{cooldown: <time>, charges: 2, cost: {mana: 1}, tree: [<node>, <node>]}"}},
      });
  return grammar.Expand(R"(
format: 1
limits: {units: 12, timelines: 40, clips: 60, statuses: 30, variables: 40}
damage: {default: {attribute: hp, formula: amount / 2}}
conditions: {crowded: "count(enemy(other), 100) > 1"}
walls: [{from: [60, -40], to: [60, 40], radius: 5}, {from: [-50, 50], radius: 20}]
match: {heroes: [hero]}
messages:
  a_quit: {do: despawn, unlock: [m1, m2], tags: marked}
  declare: {do: [{emit: ping}, {let: {v: 1}}, {remember: {u: self}}]}
  m0: {aim: point, range: 250, do: [{cast: k<n>}, <action>], defer: 0.2}
  m1: {aim: <aim>, do: [{play: t<n>}, <action>], <gating>}
  m2: {aim: <aim>, do: <actions>, <gating>}
  m3: {do: {stop: {timeline: t<n>, mode: <stop>}}}
  m4: {sequence: [m0, m1], do: <actions>}
timelines: {t0: <timeline>, t1: <timeline>, t2: <timeline>}
skills: {k0: <skill>, k1: <skill>, k2: <skill>}
statuses: {s0: <status>, s1: <status>, s2: <status>}
machines:
  brain: {start: q0, buffer: 0.4, any: [{to: q<n>, trigger: go}], states: {q0: <state>, q1: <state>, q2: <state>}}
units:
  hero:
    attributes: {hp: {value: 100, min: 0, max: mana}, mana: 200, pace: 90}
    radius: 10
    solid: true
    speed: self.pace
    machine: brain
    controls: [declare, m0, m1, m2, m3, m4]
    stand_in: <node>
  pet:
    attributes: {hp: 10}
    speed: 120
    timeline: {clips: [{at: 0.7, despawn: true}]}
    tree: [<node>, {wait: 0.1}]
    <trait>
)");
}

std::string SteadyPack(uint64_t seed) {
  Grammar grammar(
      seed,
      {
          {"time", {"0", "0.013", "0.1", "1/7", "0.25", "0.33", "17f@60", "0.5"}},
          {"span", {"0.2", "0.004", "0.02", "0.11", "1/3", "0.5"}},
          {"amount", {"1", "-7", "0.3", "100", "33.333"}},
          {"clip",
           {"{at: <time>, add: {a: <amount>}}", "{at: <time>, for: <span>, add: {b: <amount>}}",
            "{at: <time>, for: <span>, every: 0.03, add: {c: <amount>}}",
            "{at: <time>, for: <span>, move: {by: [<amount>, <amount>]}}",
            "{at: <time>, for: <span>, add: {a: self.c}}", "{at: <time>, apply: rot}",
            "{at: 0.3, jump: late}", "{at: 0.9, jump: [{to: early, if: 4 > self.laps}]}"}},
          {"mode", {"mode: once", "mode: loop, passes: 3", "mode: ping_pong, passes: 1"}},
          {"straight",
           {"{at: <time>, for: <span>, add: {b: <amount>}}",
            "{at: <time>, for: <span>, every: 0.03, add: {c: 1}}",
            "{at: <time>, for: <span>, move: {by: [<amount>, 1]}}"}},
          {"timeline",
           {"{length: 1.01, <mode>, marks: {early: 0.35, late: 0.4}, clips: [<clip>, <clip>, "
            "<clip>, <clip>, {at: 0.8, add: {laps: 1}}]}",
            "{length: 1.01, mode: ping_pong, passes: 4, clips: [<straight>, <straight>]}"}},
          {"node",
           {"{play: t0}", "{play: t1}", "{wait: <span>}",
            "{repeat: [{wait: <span>}, {add: {c: 1}}], times: 3}",
            "{parallel: [{play: t0}, {play: t1}]}", "{race: [{play: t0}, {wait: <span>}]}"}},
      });
  return grammar.Expand(R"(
format: 1
timelines: {t0: <timeline>, t1: <timeline>}
statuses:
  rot: {for: 0.37, timeline: {mode: loop, clips: [{for: 0.05, add: {b: 1}}]}}
skills: {all: {tree: [<node>, <node>, <node>, {set: {finished: time}}]}}
units:
  hero:
    attributes: {a: 0, b: 0, c: 0, laps: 0, finished: -1}
    timeline: {clips: [{at: <time>, cast: all}]}
)");
}

}  // namespace tickgate
