# A grip that holds and hurts its victim for as long as the caster keeps it up.
format: 1
damage: {default: {attribute: hp}}
messages:
  grip: {aim: unit, do: {cast: fiends_grip}}
  bash: {aim: unit, do: {apply: stunned, on: target}}
skills:
  fiends_grip:
    tree:
      play:
        clips:
          - {for: 5, apply: held, on: target}
          - {for: 5, every: 1, damage: 215, on: target}
statuses:
  held: {forbid: all, interrupt: true}
  stunned: {for: 1, forbid: all, interrupt: true}
units:
  hero: {attributes: {hp: 2000}}
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 6
  units: {a: {type: hero}, victim: {type: hero}, b: {type: hero}, saved: {type: hero}, friend: {type: hero}}
  inputs:
    - {at: 0, unit: a, press: grip, target: victim}
    - {at: 0, unit: b, press: grip, target: saved}
    - {at: 1, unit: saved, press: bash, target: b}
    - {at: 2.5, unit: friend, press: bash, target: b}
  expect:
    - {event: damage, unit: victim, times: [1, 2, 3, 4, 5], total: 1075}
    - {event: gate, unit: saved, verdict: drop, by: held, count: 1}
    - {event: damage, unit: saved, times: [1, 2]}
    - {event: status, unit: saved, amounts: [1, 0], times: [0, 2.5]}
