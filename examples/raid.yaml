# A party against a dragon, which bots can play:  tickgate demo --pack examples/raid.yaml
format: 1

match:
  teams:
    - name: raiders
      heroes: [guardian, archer, priest, archer, archer]
      spawns: [[-700, 0], [-800, 120], [-900, 0], [-800, -120], [-900, 200], [-900, -200]]
    - name: lair
  units: [{type: dragon, team: 2, at: [400, 0]}]

walls:
  - {from: [-1100, -800], to: [1100, -800], radius: 20}
  - {from: [-1100, 800], to: [1100, 800], radius: 20}
  - {from: [-1100, -800], to: [-1100, 800], radius: 20}
  - {from: [1100, -800], to: [1100, 800], radius: 20}
  - {from: [0, 350], radius: 70}
  - {from: [0, -350], radius: 70}

damage:
  default: {attribute: hp, formula: amount * 100 / (100 + self.armor)}

conditions:
  # A raider who has taunted is hunted first.
  prey: >
    if(nearest(has(taunting, other)), nearest(has(taunting, other)), nearest(enemy(other)))

messages:
  walk: {aim: direction, do: {steer: stick}}
  hack: {aim: point, tags: action, do: {cast: hack}}
  taunt: {tags: action, do: {cast: taunt}}
  shoot: {aim: unit, range: 600, if: enemy(target), tags: action, do: {cast: shot}}
  heal: {aim: unit, range: 700, if: ally(target), tags: action, do: {cast: heal}}
  approach: {aim: point, do: {walk_to: aim}}
  claw: {aim: unit, range: 220, tags: action, do: {cast: claw}}
  breathe: {aim: unit, range: 600, tags: action, priority: 1, interrupt: true, do: {cast: breath}}

skills:
  hack:
    cooldown: 1
    tree: [{face: aim}, {hitbox: {cone: [160, 90], do: {damage: 90}}}]
  taunt: {cooldown: 8, tree: {apply: taunting}}
  shot: {cooldown: 1, tree: {spawn: arrow}}
  heal:
    cooldown: 2
    tree: [{wait: 0.5}, {add: {hp: 160}, on: target}]
  claw:
    cooldown: 1.5
    tree: [{face: target}, {wait: 0.4}, {hitbox: {cone: [240, 120], do: {damage: 170}}}]
  breath:
    cooldown: 9
    tree:
      play:
        clips:
          - {at: 0, face: target}
          - {at: 0, for: 2.5, modify: {speed: {multiply: 0}}}
          - {at: 1, for: 1.5, every: 0.25, hitbox: {cone: [600, 50], do: {damage: 45}}}

statuses:
  taunting: {for: 5, modify: {armor: 60}}

machines:
  raider:
    start: standing
    states:
      standing: {transitions: [{to: fallen, if: self.hp <= 0}]}
      fallen:
        tags: intangible
        forbid: action
        interrupt: true
        modify: {speed: {multiply: 0}}
        timeline: {clips: [{at: 15, teleport: origin}, {at: 15, set: {hp: self.max_hp}}]}
        transitions: [{to: standing, complete: true}]
  dragon:
    start: proud
    any: [{to: slain, if: self.hp <= 0}]
    states:
      proud: {transitions: [{to: brooding, if: self.hp <= 0.65 * self.max_hp}]}
      brooding:
        timeline: {mode: loop, length: 8, clips: [{at: 0, spawn: whelp}]}
        transitions: [{to: enraged, if: self.hp <= 0.4 * self.max_hp}]
      enraged: {clock: 1.5}
      slain:
        timeline: {clips: [{at: 0, win: true, on: var.attacker}, {at: 0, despawn: true}]}

x-raider: &raider {radius: 25, speed: self.speed, machine: raider}

units:
  guardian:
    <<: *raider
    attributes: {hp: {value: 1500, min: 0, max: max_hp}, max_hp: 1500, armor: 50, speed: 300}
    controls: [walk, hack, taunt]
  archer:
    <<: *raider
    attributes: {hp: {value: 600, min: 0, max: max_hp}, max_hp: 600, speed: 300}
    controls: [walk, shoot]
  priest:
    <<: *raider
    attributes: {hp: {value: 600, min: 0, max: max_hp}, max_hp: 600, speed: 300}
    controls: [walk, heal, shoot]
  arrow:
    tags: intangible
    timeline: {clips: [{for: 3, chase: {to: target, speed: 1200}}, {at: 3, despawn: true}]}
    hooks: [{when: arrived, do: [{damage: 70, on: target}, despawn]}]
  dragon:
    attributes: {hp: 12000, max_hp: 12000, armor: 20, speed: 220}
    radius: 80
    speed: self.speed
    machine: dragon
    hooks:
      - when: damaged
        do: [{remember: {attacker: owner(source)}}, {score: amount / 120, on: var.attacker}]
    tree:
      - selector:
          - [{require: not prey}, win]
          - [{require: charges(breath) and distance(prey) < 500}, {send: {message: breathe, target: prey}}]
          - &maul [{require: distance(prey) < 200}, steer, {send: {message: claw, target: prey}}]
          - &hunt {send: {message: approach, aim: prey}}
      - wait: 0.5
  whelp:
    attributes: {hp: 200, speed: 280}
    radius: 20
    speed: self.speed
    hooks: [{when: damaged, if: self.hp <= 0, do: despawn}]
    tree: [{selector: [*maul, *hunt]}, {wait: 1}]

# A guardian taunts the dragon away from an archer who is nearer, and then all fall.
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 60
  units:
    archer: {type: archer, at: [200, 0], team: 1}
    guardian: {type: guardian, at: [700, 0], team: 1}
    dragon: {type: dragon, at: [400, 0], team: 2}
  inputs:
    - {at: 0, unit: guardian, press: taunt}
    - {at: 0, unit: archer, press: shoot, target: dragon}
  expect:
    - {event: damage, unit: dragon, amounts: [58.333]}
    - {event: score, unit: archer, count: 1}
    - {event: gate, unit: dragon, name: breathe, verdict: execute, between: [0, 1], count: 1}
    - {event: damage, unit: guardian, between: [0, 5]}
    - {event: state, name: fallen}
