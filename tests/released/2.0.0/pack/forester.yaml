# Terrain that changes, paths and a hero who is replaced.
match:
  units: [{type: forester, team: 1, at: [-1000, 0]}]
walls:
  - bound: [[-2000, -2000], [2000, 2000]]
  - {from: [-1100, 0], radius: 40, tags: tree}
  - {from: [-1100, 80], radius: 40, tags: tree}
  - {polygon: [[-1200, -200], [-1000, -200], [-1100, -60]], blocks: [walking, moves]}
  - {polygon: [[-1250, -40], [-1180, 40]], brush: true}
units:
  forester:
    attributes: {tally: 0}
    radius: 10
    speed: 500
    sight: 300
    tree:
      - walk_to: [-1220, 0]
      - wait: {event: arrived}
      - cut: {tag: tree, circle: 10, at: [-1100, 0], for: 0.3}
      - walk_to: origin
      - wait: {event: arrived}
      - add: {tally: "travelled + reachable([-1100, -150], 20)"}
  novice:
    controls: [go, graduate]
    speed: 100
    bot: [{send: {message: go, aim: [0, 50]}}, {wait: 0.5}, {send: graduate}]
messages:
  graduate: {do: [{spawn: {type: mage, hero: true}}, despawn]}
