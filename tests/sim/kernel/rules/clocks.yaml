# Haste and slows scale timelines, waits, cooldowns and walking, but not what is unscaled.
format: 1
units: {hero: {speed: 10}}
statuses:
  haste: {for: 1, update: unscaled, clock: 2}
  slow: {clock: 0.25}
messages:
  haste: {do: {apply: haste}}
  slow: {do: {apply: slow}}
  go: {defer: 10, do: [{cast: all}, {steer: [1, 0]}]}
skills:
  all:
    cooldown: 3
    tree:
      parallel:
        - play: {clips: [{at: 1.3, cue: fixed}]}
        - play: {update: unscaled, clips: [{at: 1.3, cue: unscaled}]}
        - [{wait: 2.3}, {cue: waited}]
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 3
  units: {quick: {type: hero}, both: {type: hero}}
  inputs:
    - {at: 0, unit: quick, press: haste}
    - {at: 0, unit: quick, press: go}
    - {at: 0, unit: quick, press: go}
    - {at: 0, unit: both, press: haste}
    - {at: 0, unit: both, press: slow}
    - {at: 0, unit: both, press: go}
  expect:
    - {event: cue, unit: quick, names: [fixed, unscaled, waited], times: [0.65, 1.3, 1.3]}
    - {event: gate, unit: quick, name: go, verdict: execute, times: [0, 2]}
    - {unit: quick, position: [40, 0]}
    - {event: cue, unit: both, names: [unscaled], times: [1.3]}
    - {unit: both, position: [10, 0]}
