# Every kind of record, for the tests that damage a compiled pack.
format: 1
limits: {units: 16}
input: {keys: {Q: first}, buttons: {first: fire}}
damage:
  default: {attribute: hp, formula: amount * 100 / (100 + self.armor)}
conditions:
  hurt: self.hp < self.max_hp
walls: [{from: [50, 20], to: [50, 90], radius: 5}, {from: [-80, 0], radius: 10}]
match:
  teams: [{name: red, heroes: mage, spawns: [[0, 0]]}]
  units: [{type: dummy, team: 2, at: [100, 0]}]
  score_to_win: 3
units:
  mage:
    attributes: {hp: {value: 100, min: 0, max: max_hp}, max_hp: 100, armor: 0, mana: 50}
    radius: 5
    speed: 100
    solid: true
    machine: stance
    controls: [moves, fire]
    stand_in: [{send: {message: go, aim: [90, 90]}}, {wait: 1}]
  dummy:
    attributes: {hp: 100, armor: 100}
    radius: 5
    hooks: {when: damaged, if: amount > 1, do: [{emit: ouch}, {score: 1, on: source}]}
    tree: [{wait: {event: ouch}}, {cue: ouch}]
  bolt:
    flies: true
    tags: intangible
    timeline:
      clips:
        - {for: 1, chase: {to: target, speed: 200}}
        - for: 1
          hitbox: {circle: 2, max_hits: 1, do: [{damage: var.power}, {apply: burn}]}
        - {at: 1, despawn: }
messages:
  down: {tags: moves}
  fire: {aim: unit, range: 500, do: {cast: bolt}, defer: 0.2, priority: 1}
  go: {aim: point, range: 200, clamp: true, tags: moves, do: {walk_to: aim}}
  guard: {do: [{trigger: guard}, {cast: dance}], release: {cue: lowered}, defer: held, lock: go}
  relax: {unlock: guard, if: not hurt}
  super: {sequence: [down, {press: go, if: self.mana > 0}], within: 1, interrupt: true}
skills:
  bolt:
    cooldown: 1 + level
    charges: 2
    level: 2
    cost: {mana: 10}
    tree: [{let: {power: "pick(level, 10, 20)"}}, {spawn: bolt}]
  dance:
    tree:
      - race: [{wait: {release: guard}}, {wait: {until: hurt}}]
      - selector: [{invert: {require: not hurt}}, {repeat: {play: steps}, times: 2}]
      - {guard: self.mana, do: {parallel: [{wait: 0.1}, {stop: {timeline: steps, mode: rewind}}]}}
statuses:
  burn:
    for: 1
    stacking: stack
    max_stacks: 3
    modify: {armor: {percent: -50}}
    clock: 0.5
    update: unscaled
    timeline: {update: unscaled, clips: {for: 1, every: 0.5, damage: 3}}
timelines:
  steps:
    mode: ping_pong
    passes: 2
    marks: {out: 0.3}
    groups:
      - name: body
        sections: {start: 0}
        tracks:
          - name: legs
            clips:
              - {for: 0.2, move: {by: [10, 0], height: 3}}
              - {for: 0.3, immune: all}
              - {at: 0.1, for: 0.1, jump: {to: out, when: ouch}}
              - {at: 0.1, side: server, if: chance(0.5), add: {mana: 1}}
              - {for: 0.3, aura: {status: burn, circle: 30}}
machines:
  stance:
    start: idle
    buffer: 0.5
    parameters: {guard: trigger, angry: false}
    any: {to: idle, if: self.angry}
    states:
      idle: {transitions: {to: block, trigger: guard}}
      block:
        timeline: {length: 0.5}
        forbid: moves
        transitions:
          - {to: block, trigger: guard, window: [0.5, 1]}
          - {to: idle, exit_time: 0.9}
scenario:
  hz: [15, 60]
  until: 3
  units: {a: {type: mage}, b: {type: dummy, at: [100, 0]}}
  inputs: {at: 0, unit: a, press: first, target: b}
  expect:
    - {event: damage, unit: b, amounts: [10, 2, 2]}
    - {unit: a, attributes: {mana: 40, angry: 0}}
