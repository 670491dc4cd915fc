# A dash through enemies, which a wall cuts short.
format: 1
damage: {default: {attribute: hp}}
walls: [{from: [600, 1500], to: [600, 2500], radius: 25}]
messages:
  dash: {aim: direction, do: {cast: waveform}}
skills:
  waveform:
    tree:
      - race: [{play: wave}, {wait: {event: wall}}]
      - cue: stopped
timelines:
  wave:
    clips:
      - {for: 1000/1250, move: {by: direction(aim) * 1000}}
      - {for: 1000/1250, hitbox: {circle: 200 / 2, do: {damage: 325}}}
units:
  hero: {attributes: {hp: 1000}, radius: 25}
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 2
  units:
    a: {type: hero, team: 1}
    near: {type: hero, at: [300, 100], team: 2}
    far: {type: hero, at: [900, -50], team: 2}
    aside: {type: hero, at: [500, 126], team: 2}
    b: {type: hero, at: [0, 2000], team: 1}
    sheltered: {type: hero, at: [700, 2000], team: 2}
  inputs:
    - {at: 0, unit: a, press: dash, aim: [1, 0]}
    - {at: 0, unit: b, press: dash, aim: [1, 0]}
  expect:
    - {event: cue, unit: a, name: stopped, times: [0.8]}
    - {unit: a, position: [1000, 0]}
    - {event: damage, unit: [near, far], amounts: [325, 325]}
    - {event: damage, unit: [aside, sheltered], count: 0}
    - {event: cue, unit: b, name: stopped, times: [0.44]}
    - {unit: b, position: [550, 2000]}
