---
x-body: &body
  radius: 2
  tags: '😀'
  attributes: {mana: 5.0, hp: 1e2}
timelines:
  shot:
    mode: once
    length: null
    clips:
    - cue: {name: bang}
      at: &half 1/2
    - {forbid: fire, for: *half}
    - despawn:
      at: 0.02ms
messages:
  fire:
    defer: 15f@60
    do:
    - set:
        mana: >-
          (self.hp)
          /2
        hp: "1"
    - play: {timeline: shot}
units:
  骑士: {radius: 3, <<: *body}
  法师: *body
format: 1
...
