# Shapes turn with the unit, both paths are swept, and a teleport sweeps nothing.
format: 1
messages:
  cone: {do: [{face: "self + [0, 1]"}, {hitbox: {cone: [100, 90], do: {cue: coned}}}]}
  weakest: {do: {hitbox: {circle: 200, order: other.hp, max_hits: 1, do: {cue: picked}}}}
  fence: {do: {play: {clips: [{for: 2, hitbox: {circle: 1, do: {cue: crossed}}}]}}}
  run: {do: {play: {clips: [{at: 0.51, for: 0.01, move: {by: [200, 0]}}]}}}
  blink: {do: {play: {clips: [{at: 0.51, teleport: self + facing * 200}]}}}
  pulse: {do: {play: {clips: [{for: 0.05, every: 0.01, hitbox: {circle: 9, do: {cue: pulsed}}}]}}}
units:
  strong: {attributes: {hp: 9}}
  weak: {attributes: {hp: 1}}
  ghost: {tags: intangible}
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 3
  units:
    a: {type: strong, team: 1}
    ahead: {type: strong, at: [60, 61], team: 2}
    beside: {type: weak, at: [61, 60], team: 2}
    ghost: {type: ghost, at: [0, 50], team: 2}
    friend: {type: weak, at: [0, 50], team: 1}
    fence: {type: strong, at: [0, 1000], team: 1}
    runner: {type: strong, at: [-100, 1000], team: 2}
    blinker: {type: strong, at: [-100, 1000], team: 2}
  inputs:
    - {at: 0, unit: a, press: cone}
    - {at: 1, unit: a, press: weakest}
    - {at: 0, unit: fence, press: fence}
    - {at: 0, unit: runner, press: run}
    - {at: 0, unit: blinker, press: blink}
    - {at: 2, unit: ghost, press: pulse}
  expect:
    - {event: cue, name: coned, count: 1}
    - {event: cue, name: coned, unit: ahead}
    - {event: cue, name: picked, count: 1}
    - {event: cue, name: picked, unit: beside}
    - {event: cue, name: crossed, count: 1}
    - {event: cue, name: crossed, unit: runner, times: [0.515]}
    - {event: cue, name: pulsed, unit: friend, count: 5}
