scenario:
  hz: [15, 60, 128]
  until: 4
  seed: 7
  units:
    anna: {type: mage, team: 1, at: [-300, -300]}
    post: {type: dummy, team: 2, at: [-300, -400]}
    star: {type: performer, team: 3, at: [0, 100]}
    prop: {type: dummy, team: 4, at: [60, 100]}
  inputs:
    - {at: 0, unit: anna, press: first, target: post}
    - {at: 1, unit: anna, press: guard}
    - {at: 1.1, unit: anna, press: go, aim: [0, 0]}
    - {at: 1.2, unit: anna, release: guard}
    - {frame: 0, unit: anna, press: surrender}
  expect:
    - {event: gate, unit: anna, name: go, verdict: drop, reason: lock, by: guard, count: 1}
    - {event: gate, unit: anna, frame: 0, verdict: execute, names: [fire]}
    - {event: spawn, name: bolt, other: anna, times: [0.1], frames: {60: [6]}}
    - {event: damage, unit: post, between: [0, 0.4], amounts: [10.5], total: 10.5}
    - {event: score, unit: anna, amount: 1, hz: [60]}
    - {event: enter, kind: group, timeline: steps}
    - {event: cue, name: bow}
    - {unit: anna, exists: true, state: idle, position: [-300, -300], attributes: {mana: 92},
       tolerance: 0.0001}
