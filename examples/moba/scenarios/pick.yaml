# A seat may change its hero once, at the fountain, for the first half minute.
# This file adds a hero.
tests: ..
units:
  newcomer:
    extends: hero
    constants: {stats: heroes.cleric, kit: [mend, volley, hush, sanctuary]}
    attributes: {speed: 400}
skills:
  hush:
    extends: spell
    constants: {mana: 60, cooldown: [14, 13, 12, 11]}
    tree: {hitbox: {circle: 400, do: {apply: {status: stunned, for: 0.75 + level / 4}}}}
scenario:
  hz: [15, 90]
  until: 32
  units:
    fountain: {type: fountain, team: 1, at: [-4736, -4736]}
    player: {type: knight, team: 1, at: [-4480, -4480]}
    late: {type: knight, team: 1, at: [-4384, -4576]}
    away: {type: knight, team: 2, at: [-3800, -3500]}
  inputs:
    - {at: 0, unit: player, press: pick, choice: newcomer}
    - {at: 0.5, unit: player, press: pick, choice: rogue}
    - {at: 1, unit: player, press: learn, choice: third}
    - {at: 1, unit: player, press: go, aim: [-4480, -3680]}
    - {at: 3, unit: player, press: third}
    - {at: 0, unit: away, press: go, aim: [-4480, -3500]}
    - {at: 2, unit: away, press: pick, choice: druid}
    - {at: 31, unit: late, press: pick, choice: druid}
  expect:
    - {unit: player, exists: false}
    - {unit: "newcomer#1", attributes: {hp: 600}, position: [-4480, -3680]}
    - {event: status, unit: away, name: stunned, times: [3, 4]}
    - {event: gate, name: pick, verdict: drop, times: [0.5, 2, 31]}
