# A small game for the network's tests. It has something of all that a frame or a snapshot carries.
format: 1

messages:
  walk: {aim: direction, do: {steer: {direction: stick}}}
  guard: {do: {set: {guarding: 1}}, release: {set: {guarding: 0}}}
  wave: {do: [{cue: wave}, {add: {waves: 1}}]}
  shoot: {aim: point, do: {cast: shoot}, defer: 0.2}
  gamble: {do: {play: gamble}}
  grab: {if: score(1) + score(2) == 0, do: [{cue: grabbed}, {score: 1}]}
  triumph: {do: win}
  cheat: {do: {set: {hp: 1000}}}

units:
  fighter:
    attributes: {hp: 100, guarding: 0, waves: 0, luck: 0}
    radius: 0.5
    speed: 3
    machine: stance
    controls: [walk, guard, wave, shoot, gamble, grab, triumph]
  bolt:
    timeline: flight

machines:
  stance:
    start: open
    states:
      open: {transitions: [{to: closed, if: self.guarding}]}
      closed: {transitions: [{to: open, if: not self.guarding}]}

skills:
  shoot:
    cooldown: 0.4
    tree: [{cue: bang}, {wait: 0.1}, {spawn: {type: bolt}}]

timelines:
  flight:
    clips:
      - {at: 0, cue: whoosh}
      - {at: 0, for: 0.6, move: {by: [6, 0]}}
      - {at: 0, for: 0.6, hitbox: {circle: 1, do: [{add: {hp: -1}}, {apply: burn}]}}
      - {at: 0.6, despawn: {}}
  gamble:
    clips:
      - {at: 0.1, side: server, add: {luck: 1}}

statuses:
  burn: {for: 1, modify: {luck: -1}}

match:
  teams:
    - {name: red, heroes: [fighter], spawns: [[0, 0]]}
    - {name: blue, heroes: [fighter], spawns: [[4, 0]]}

limits: {units: 512}
