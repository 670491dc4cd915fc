# Hide and seek in a walled wood: trees to cut, a gate to open, brush to hide in, and a cloak.
# The first team to land five arrows wins. docs/space.md explains the walls and the vision.
format: 1

match:
  score_to_win: 5
  teams:
    - {name: foxes, heroes: ranger, spawns: [[-1100, 0], [-1100, 200]]}
    - {name: owls, heroes: ranger, spawns: [[1100, 0], [1100, -200]]}
  units: [{type: gate, at: [0, 0]}]
  meta:
    title: The woods
    icon: 🌲
    text: Hide and seek in the fog, two against two. Five arrows win.
    players: 4
    ground: "#22362b"
    keys: {second: E, third: Space}

walls:
  - bound: [[-1400, -500], [-1100, -800], [1100, -800], [1400, -500],
            [1400, 500], [1100, 800], [-1100, 800], [-1400, 500]]
  # The wall with the gate in it. North of it grows a thicket, and south of it lies a pond.
  - {from: [0, 120], to: [0, 380], radius: 20}
  - {from: [0, -120], to: [0, -300], radius: 20}
  - {from: [0, 450], radius: 60, tags: tree}
  - {from: [30, 560], radius: 60, tags: tree}
  - {from: [-20, 660], radius: 60, tags: tree}
  - {from: [10, 760], radius: 60, tags: tree}
  - {polygon: [[0, -300], [220, -380], [160, -560], [-140, -580], [-240, -400]], blocks: walking}
  - {from: [-700, -350], radius: 60, tags: tree}
  - {from: [700, 350], radius: 60, tags: tree}
  - {polygon: [[-650, 250], [-400, 450]], brush: true}
  - {polygon: [[400, -450], [650, -250]], brush: true}

input:
  keys: {LeftStick: walk, MouseRight: go, MouseLeft: attack, Q: first, W: second, E: third}
  buttons: {walk: walk, go: go, attack: attack, first: first, second: second, third: third}

messages:
  walk: {aim: direction, do: {steer: stick}}
  go: {aim: point, do: {walk_to: aim}}
  attack: {aim: point, do: {cast: shoot}}
  first: {aim: point, range: 200, clamp: true, do: {cast: chop}}
  second: {do: {cast: cloak}}
  third: {do: {cast: lantern}}

skills:
  shoot:
    meta: {icon: 🏹, text: An arrow that lands is a point.}
    cooldown: 1
    tree: {spawn: {type: arrow, facing: direction(aim)}}
  chop:
    meta: {icon: 🪓, text: Fells a tree for 5 s.}
    cooldown: 1
    tree: {cut: {tag: tree, at: aim, circle: 60, for: 5}}
  cloak:
    meta: {icon: 👻, text: Hides you for 3 s.}
    cooldown: 10
    tree: [{cue: vanish}, {apply: cloaked}]
  lantern:
    meta: {icon: 🏮, text: "Finds the cloaked, and shows you to all."}
    cooldown: 10
    tree: {apply: lit}

statuses:
  cloaked: {for: 3, stealth: true}
  # A lantern finds the cloaked, and shows its bearer to everyone.
  lit: {for: 1, detection: 500, revealed: true}

machines:
  gate:
    start: shut
    states:
      shut:
        walls: {from: [0, -120], to: [0, 120], radius: 12}
        transitions: {to: open, if: "count(is(ranger, other), 150) > 0"}
      open:
        transitions: {to: shut, if: "count(is(ranger, other), 200) == 0"}

units:
  ranger: {radius: 24, speed: 300, solid: true, sight: 700, meta: {icon: 🏹}}
  gate: {machine: gate, tags: intangible, revealed: true, meta: {hidden: true}}
  arrow:
    radius: 6
    tags: intangible
    hooks: [{when: hit, do: [{score: 1}, despawn]}, {when: wall, do: despawn}]
    timeline:
      clips:
        - {for: 0.5, move: {by: facing * 600}}
        - {for: 0.5, hitbox: {circle: 10, max_hits: 1, do: {cue: ouch}}}
        - {at: 0.5, despawn: true}

# The owl hides in the brush. The fox walks up to the gate, which opens, and on into the brush. It
# loses the owl to a cloak, and finds it by lantern. Meanwhile a tree is cut, and grows back.
scenario:
  until: 8
  units:
    fox: {type: ranger, team: 1, at: [-450, 0]}
    owl: {type: ranger, team: 2, at: [600, -400]}
    woodcutter: {type: ranger, team: 1, at: [-150, 560]}
    gate: {type: gate, team: 0}
  inputs:
    - {at: 0, unit: fox, press: go, aim: [-80, 0]}
    - {at: 1, unit: woodcutter, press: first, aim: [50, 560]}
    - {at: 1.5, unit: fox, press: go, aim: [430, -280]}
    - {at: 5, unit: owl, press: second}
    - {at: 6, unit: fox, press: third}
    - {at: 6.2, unit: fox, press: attack, aim: [600, -400]}
  expect:
    - {event: state, unit: gate, names: [shut, open, shut]}
    - {unit: fox, position: [430, -280]}
    - {event: score, total: 1}
