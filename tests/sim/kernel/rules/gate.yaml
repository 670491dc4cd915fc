# Replaced and withdrawn presses, touching forbids, the last instant of a wait, tags, priority, aim.
format: 1
units: {hero: {attributes: {guard: 0, mana: 0}}}
messages:
  busy: {do: {play: busy}}
  hop: {tags: legs, do: {cue: hop}, defer: 0.4}
  guard: {tags: arms, do: {set: {guard: 1}}, release: [{set: {guard: 0}}, {cue: lowered}], defer: held}
  menu: {lock: all}
  leave_menu: {unlock: menu, do: {cue: left}}
  ultimate: {priority: 2, do: {cast: long}}
  poke: {priority: 1, do: {cast: short}}
  dodge: {priority: 2, interrupt: true, do: {cue: dodged}}
  blink: {aim: point, range: 10, clamp: true, do: {teleport: aim}}
  stab: {aim: unit, range: 10, do: {cue: stabbed}}
  drink: {do: {play: {clips: [{at: 0.21, add: {mana: 5}}]}}}
  zap: {do: {cast: costly}, defer: 1}
skills:
  long: {tree: [{wait: 2}, {cue: finished}]}
  short: {tree: {cue: poked}}
  costly: {cost: {mana: 5}, tree: {play: {clips: [{at: 0.79, cue: zapped}]}}}
timelines:
  busy:
    clips:
      - {at: 0, for: 0.21, forbid: [legs, arms]}
      - {at: 0.21, for: 0.39, name: second, forbid: [legs, arms]}
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 4
  units: {a: &hero {type: hero}, b: *hero, c: *hero, d: *hero, e: *hero, f: *hero, g: *hero, h: *hero}
  inputs:
    - {at: 0, unit: a, press: busy}
    - {at: 0, unit: a, press: hop}
    - {at: 0.2, unit: a, press: hop}
    - {at: 0, unit: b, press: busy}
    - {at: 0, unit: b, press: guard}
    - {at: 0.4, unit: b, release: guard}
    - {at: 0, unit: c, press: busy}
    - {at: 0, unit: c, press: guard}
    - {at: 2, unit: c, release: guard}
    - {at: 0, unit: d, press: menu}
    - {at: 1, unit: d, press: hop}
    - {at: 1.2, unit: d, press: leave_menu}
    - {at: 0, unit: e, press: ultimate}
    - {at: 1, unit: e, press: poke}
    - {at: 1, unit: e, press: dodge}
    - {at: 1, unit: e, press: poke}
    - {at: 0, unit: f, press: blink, aim: [30, 40]}
    - {at: 1, unit: f, press: stab, target: a}
    - {at: 2, unit: f, press: blink, aim: [7, 8]}
    - {at: 3, unit: f, press: stab, target: a}
    - {at: 3, unit: g, press: stab}
    - {at: 0, unit: h, press: drink}
    - {at: 0, unit: h, press: zap}
  expect:
    - {event: gate, unit: a, reason: replaced, times: [0.2]}
    - {event: cue, unit: a, times: [0.6]}
    - {event: gate, unit: b, reason: released, by: second, times: [0.4]}
    - {event: cue, unit: b, count: 0}
    - {event: gate, unit: c, name: guard, verdict: execute, times: [0.6]}
    - {event: cue, unit: c, names: [lowered], times: [2]}
    - {event: gate, unit: d, verdict: defer, reason: lock, by: menu, count: 1}
    - {event: cue, unit: d, names: [left, hop], times: [1.2, 1.2]}
    - {event: gate, unit: e, reason: priority, by: long, count: 1}
    - {event: cue, unit: e, names: [dodged, poked]}
    - {event: cue, unit: f, times: [1]}
    - {event: gate, unit: f, reason: range, times: [3]}
    - {event: gate, unit: g, reason: target, count: 1}
    - {event: cue, unit: h, times: [1]}
