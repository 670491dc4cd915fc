# Bodies and vision: each trait from a type, a state, a clip and a status.
match:
  units:
    - {type: acrobat, team: 1, at: [0, 1000]}
    - {type: barrel, team: 2, at: [60, 1000]}
walls:
  - polygon: [[200, 900], [220, 1100]]
x-traits: &traits
  sight: 150
  detection: 50
  stealth: airborne
  revealed: climb < -100
  gravity: 2000
  drag: if(airborne, 0, 900)
  mass: 2
  tall: 40
  hurtboxes: {head: {circle: 6, offset: [2, 0], height: [30, 40]}}
  walls: {from: [-40, -10], to: [-40, 10], blocks: sight}
units:
  acrobat:
    <<: *traits
    attributes: {hp: 5000, tally: 0, flight: 0}
    radius: 12
    speed: 100
    machine: poise
    hooks:
      - {when: wall, do: {push: normal * amount}}
      - {when: landed, do: {add: {tally: amount}}}
    tree:
      - teleport: {to: origin, height: 10}
      - push: {by: [700, 20], up: 300, keep: 0.5}
      - wait: 0.1
      - add: {flight: "length(velocity) + climb + height + visible(self, 2)"}
      - apply: feather
      - play:
          clips:
            - {for: 0.2, gravity: 500}
            - {for: 0.2, drag: 100}
            - {for: 0.2, mass: 5}
            - {for: 0.2, tall: 20}
            - {for: 0.2, hurtboxes: {head: false}}
            - {for: 0.2, sight: 300}
            - {for: 0.2, detection: 300}
            - {for: 0.2, stealth: true}
            - {at: 0.1, for: 0.1, revealed: true}
            - {for: 0.2, walls: {from: [0, 40], radius: 4}}
            - {for: 0.6, hitbox: {box: [80, 30], height: [0, 20], do: {damage: 2}}}
            - {at: 0.4, for: 0.2, move: {by: [300, 60], slide: true}}
            - {at: 0.6, steer: {direction: [0, -1], strafe: true}}
            - {at: 0.8, steer: {}}
      - {teleport: origin, on: "nearest(is(barrel, other))"}
  barrel: {attributes: {hp: 90000, armor: 0}, radius: 12, mass: 1, tall: 60, sight: 200}
statuses:
  feather: {<<: *traits, for: 0.3, gravity: 800}
machines:
  balance:
    abstract: true
    start: grounded
    parameters: {unused: trigger}
    states:
      grounded: {transitions: {to: aloft, if: height > ceiling}}
      aloft: {<<: *traits, meta: {clip: flip}, transitions: {to: grounded, if: not airborne}}
  poise: {extends: balance, constants: {ceiling: 5}, without: parameters, meta: {layer: body}}
