# The damage pipeline, skill levels and charges, and two lethal blows that trade.
format: 1
damage:
  physical: {attribute: hp, formula: amount * 100 / (100 + self.armor)}
messages:
  strike: {aim: unit, do: {cast: strike}}
  duel: {do: {hitbox: {circle: 5, do: {damage: 500}}}}
  train: {do: {add: {rank: 1}}}
skills:
  strike:
    level: self.rank
    charges: 2
    cooldown: 2
    tree: {spawn: {type: blade, do: {damage: "pick(level, 100, 200)", on: target}}}
units:
  blade: {timeline: {clips: [{despawn: true}]}}
  vampire:
    attributes: {hp: 0, rank: 1}
    hooks:
      - {when: before_dealing, do: {set_amount: amount * 1.5}}
      - {when: dealt, do: {add: {hp: amount / 10}}}
  tank:
    attributes: {hp: 1000, armor: 50}
    hooks: [{when: before_damage, do: {set_amount: amount - 10}}]
  duellist:
    attributes: {hp: 100}
    hooks: [{when: damaged, if: self.hp <= 0, do: despawn}]
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 4
  units:
    a: {type: vampire}
    b: {type: tank}
    c: {type: duellist, at: [100, 0]}
    d: {type: duellist, at: [101, 0]}
  inputs:
    - &strike {at: 0, unit: a, press: strike, target: b}
    - {at: 0, unit: a, press: train}
    - *strike
    - *strike
    - {at: 2, unit: a, press: strike, target: b}
    - {at: 3, unit: a, press: strike, target: b}
    - {at: 1, unit: c, press: duel}
    - {at: 1, unit: d, press: duel}
  expect:
    - {event: damage, unit: b, amounts: [90, 190, 190], times: [0, 0, 2]}
    - {event: gate, reason: cooldown, times: [0, 3]}
    - {unit: a, attributes: {hp: 47}}
    - {unit: [c, d], exists: false}
