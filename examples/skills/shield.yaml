# A shield that absorbs damage, and bursts when it breaks or runs out.
format: 1
damage: {default: {attribute: hp}}
messages:
  shield: {do: {apply: aphotic_shield}}
  smite: {aim: unit, do: {damage: 250, on: target}}
statuses:
  aphotic_shield:
    for: 15
    stacking: replace
    hooks:
      - {when: start, do: {let: {left: 200}}}
      - when: before_damage
        do:
          - let: {absorbed: "min(amount, var.left)"}
          - let: {left: var.left - var.absorbed}
          - set_amount: amount - var.absorbed
          - {dispel: aphotic_shield, if: var.left <= 0}
      - {when: end, do: [{cue: burst}, {hitbox: {circle: 675, do: {damage: 200}}}]}
units:
  hero: {attributes: {hp: 1000}}
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 16
  units:
    a: {type: hero, team: 1}
    attacker: {type: hero, at: [675, 0], team: 2}
    outside: {type: hero, at: [0, 676], team: 2}
    idle: {type: hero, at: [5000, 0], team: 1}
  inputs:
    - {at: 0, unit: a, press: shield}
    - {at: 0, unit: idle, press: shield}
    - {at: 1, unit: attacker, press: smite, target: a}
    - {at: 2, unit: attacker, press: smite, target: a}
  expect:
    - {event: damage, unit: a, amounts: [50, 250]}
    - {event: cue, unit: a, name: burst, times: [1]}
    - {event: damage, unit: attacker, amounts: [200], times: [1]}
    - {unit: outside, attributes: {hp: 1000}}
    - {event: cue, unit: idle, name: burst, times: [15]}
