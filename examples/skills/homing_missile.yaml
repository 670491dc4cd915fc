# A bolt that follows its target. If the target is gone, it flies to where that was, and fizzles.
format: 1
damage: {default: {attribute: hp}}
messages:
  bolt: {aim: unit, range: 600, if: enemy(target), do: {cast: magic_missile}}
  run: {aim: direction, do: {steer: stick}}
  die: {do: despawn}
skills:
  magic_missile:
    cost: {mana: 140}
    tree: [{wait: 0.3}, {spawn: missile}]
statuses:
  stunned: {for: 1.75, forbid: all, interrupt: true, modify: {speed: {multiply: 0}}}
units:
  hero: {attributes: {hp: 1000, mana: 200, speed: 300}, speed: self.speed}
  missile:
    tags: intangible
    timeline: {clips: [{for: 10, chase: {to: target, speed: 1250}}, {at: 10, despawn: true}]}
    hooks:
      - when: arrived
        do: [{damage: 325, on: target}, {apply: stunned, on: target}, despawn]
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 3
  units:
    a: {type: hero}
    still: {type: hero, at: [500, 0]}
    b: {type: hero, at: [0, 2000]}
    runner: {type: hero, at: [500, 2000]}
    c: {type: hero, at: [0, 4000]}
    doomed: {type: hero, at: [500, 4000]}
  inputs:
    - {at: 0, unit: a, press: bolt, target: still}
    - {at: 0, unit: b, press: bolt, target: runner}
    - {at: 0, unit: runner, press: run, aim: [0, 1]}
    - {at: 0, unit: c, press: bolt, target: doomed}
    - {at: 0.4, unit: doomed, press: die}
    - {at: 1, unit: a, press: bolt, target: still}
  expect:
    - {event: damage, unit: still, amounts: [325], times: [0.7], frames: {30: [21]}}
    - {event: status, unit: still, amounts: [1, 0], frames: {20: [14, 49], 60: [42, 147]}}
    - {event: gate, unit: a, verdict: drop, reason: cost, count: 1}
    - {unit: a, attributes: {mana: 60}}
    - {unit: runner, attributes: {hp: 675}}
    - {event: damage, count: 2}
    - {event: despawn, name: missile, count: 3}
