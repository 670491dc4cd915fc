# Each cut adds a stack and renews the bleeding. At five stacks, whoever cut gains attack.
format: 1
damage: {default: {attribute: hp}}
messages:
  cut:
    aim: unit
    do:
      - {apply: bleeding, on: target}
      - {apply: bloodlust, if: "stacks(bleeding, target) == 5"}
statuses:
  bleeding:
    for: 5
    stacking: stack
    max_stacks: 5
    timeline: {mode: loop, clips: [{at: 1, damage: 15 * stacks}]}
  bloodlust: {for: 5, modify: {attack: 30}}
units:
  hero: {attributes: {hp: 1000, attack: 60}}
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 6
  units: {a: {type: hero}, scratched: {type: hero}, b: {type: hero}, mauled: {type: hero}}
  inputs:
    - {at: 0, unit: a, press: cut, target: scratched}
    - &cut {at: 2, unit: b, press: cut, target: mauled}
    - *cut
    - *cut
    - *cut
    - *cut
    - *cut
  expect:
    - {event: damage, unit: scratched, total: 75, times: [1, 2, 3, 4, 5]}
    - {event: status, unit: mauled, amounts: [1, 2, 3, 4, 5, 5]}
    - {event: damage, unit: mauled, amounts: [75, 75, 75, 75]}
    - {unit: a, attributes: {attack: 60}}
    - {unit: b, attributes: {attack: 90}}
