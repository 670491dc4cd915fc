# The storm uses up its owner's work again and again, while heroes walk, shoot and burn around it.
format: 1
damage: {default: {attribute: hp}}
messages:
  walk: {aim: direction, do: {steer: {direction: stick}}}
  shoot: {aim: point, do: {cast: shoot}}
skills:
  shoot: {cooldown: 0.2, tree: [{wait: 0.05}, {spawn: {type: bolt, facing: direction(aim)}}]}
statuses:
  burn: {for: 1, timeline: {mode: loop, clips: [{for: 1, every: 0.1, damage: 1}]}}
units:
  hero: {attributes: {hp: 1000}, radius: 0.5, speed: 3, controls: [walk, shoot]}
  bolt:
    timeline:
      clips:
        - {for: 0.6, move: {by: [6, 0]}}
        - {for: 0.6, hitbox: {circle: 1, do: [{damage: 5}, {apply: burn}]}}
        - {at: 0.6, despawn: {}}
  storm:
    attributes: {forks: 0, turns: 0}
    hooks: [{when: fork, do: [{add: {forks: 1}}, {emit: fork}, {emit: fork}]}]
    timeline: {clips: [{at: 0.51, for: 2, every: 0.71, emit: fork}]}
    tree: [{wait: 2.5}, {repeat: {add: {turns: size(around(true))}}, times: 1000000}]
match:
  teams:
    - {name: red, heroes: [hero], spawns: [[0, 0]]}
    - {name: blue, heroes: [hero], spawns: [[3, 0]]}
  units: [{type: storm}]
