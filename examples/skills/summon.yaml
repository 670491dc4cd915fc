# A wolf that hunts by itself for forty seconds. It gives its orders as a player would.
format: 1
damage: {default: {attribute: hp}}
messages:
  call: {do: {spawn: wolf}}
  go: {aim: point, do: {walk_to: aim}}
  bite: {aim: unit, range: 100, do: {cast: bite}}
  scare: {do: {hitbox: {circle: 200, where: "is(wolf, other)", do: {apply: afraid}}}}
skills:
  bite: {cooldown: 1, tree: {damage: 38, on: target}}
statuses:
  afraid: {for: 5, forbid: bite}
conditions:
  prey: nearest(enemy(other), 1000)
units:
  hero: {attributes: {hp: 5000}}
  wolf:
    attributes: {hp: 450}
    speed: 400
    timeline: {clips: [{at: 40, despawn: true}]}
    hooks: [{when: damaged, if: self.hp <= 0, do: despawn}]
    tree:
      - wait: {until: prey}
      - selector:
          - [{require: distance(prey) <= 100}, {send: {message: bite, target: prey}}]
          - send: {message: go, aim: prey - direction(prey) * 80}
      - wait: 1
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 41
  units: {druid: {type: hero}, prey: {type: hero, at: [600, 0]}}
  inputs:
    - {at: 0, unit: druid, press: call}
    - {at: 10.5, unit: prey, press: scare}
  expect:
    - {event: gate, unit: "wolf#1", name: go, verdict: execute, count: 2}
    - {event: gate, unit: "wolf#1", name: bite, verdict: drop, by: afraid, count: 5}
    - {event: damage, unit: prey, amount: 38, count: 33}
    - {event: despawn, name: wolf, times: [40], frames: {30: [1200]}}
