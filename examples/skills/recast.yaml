# One skill with three casts. A later press doesn't cast, so the cooldown doesn't block it.
format: 1
messages:
  strike:
    do:
      - {emit: again, if: casting(broken_wings)}
      - {cast: broken_wings, if: not casting(broken_wings)}
skills:
  broken_wings:
    cooldown: 13
    tree:
      - repeat:
          - race:
              - [{play: swing}, {wait: {event: again}}]
              - invert: {wait: 4}
        times: 2
      - play: swing
timelines:
  swing:
    clips: [{at: 0, cue: swing}, {at: 0, for: 0.3125, forbid: strike}]
units: {hero: {}}
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 14
  units: {quick: {type: hero}, late: {type: hero}}
  inputs:
    - {at: 0, unit: quick, press: strike}
    - {at: 0.2, unit: quick, press: strike}
    - {at: 0.4, unit: quick, press: strike}
    - {at: 4, unit: quick, press: strike}
    - {at: 5, unit: quick, press: strike}
    - {at: 13, unit: quick, press: strike}
    - {at: 0, unit: late, press: strike}
    - {at: 4.1, unit: late, press: strike}
  expect:
    - {event: cue, unit: quick, times: [0, 0.4, 4, 13]}
    - {event: gate, unit: quick, verdict: drop, reason: clip, times: [0.2]}
    - {event: gate, unit: quick, verdict: drop, reason: cooldown, times: [5]}
    - {event: gate, unit: late, verdict: drop, reason: cooldown, times: [4.1]}
    - {event: cue, unit: late, count: 1}
