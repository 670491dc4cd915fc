# Heroes and a herd cross a row of trees that fall and grow back, past walls of ice that come and go.
format: 1
walls:
  - bound: [[-600, -400], [600, 400]]
  - {from: [0, -320], radius: 80, tags: tree}
  - {from: [0, -160], radius: 80, tags: tree}
  - {from: [0, 0], radius: 80, tags: tree}
  - {from: [0, 160], radius: 80, tags: tree}
messages:
  go: {aim: point, do: {walk_to: aim}}
  chop: {aim: point, do: {cut: {tag: tree, at: aim, circle: 30, for: 0.9}}}
  freeze: {aim: point, do: {spawn: {type: ice, at: aim, facing: direction(aim)}}}
units:
  walker: {abstract: true, radius: 20, speed: 500, solid: true, sight: 400}
  hero:
    extends: walker
    bot:
      - send: {message: go, aim: "[-x(origin), random(-300, 300)]"}
      - wait: 0.4
      - send: {message: chop, aim: [0, y(self)]}
      - wait: 0.3
      - send: {message: freeze, aim: "[random(-200, 200), random(-300, 300)]"}
  deer:
    extends: walker
    attributes: {short: 0}
    hooks: {when: arrived, do: {add: {short: amount}}}
    tree:
      [{walk_to: [400, 0]}, {wait: {event: arrived}}, {walk_to: origin}, {wait: {event: arrived}}]
  ice:
    walls: {from: [0, -90], to: [0, 90], radius: 10}
    timeline: {clips: [{at: 0.8, despawn: {}}]}
match:
  teams:
    - {name: west, heroes: [hero], spawns: [[-400, -200], [-400, 100]]}
    - {name: east, heroes: [hero], spawns: [[400, -100], [400, 200]]}
  units:
    - {type: deer, at: [-300, -50]}
    - {type: deer, at: [-300, 0]}
    - {type: deer, at: [-300, 50]}
