# Keys that are known, but don't go together.
format: 1
units:
  a: {attributes: {hp: {min: 2, max: 1}}, radius: -1, solid: maybe}
#                               ^ is below 'min'
#                                                 ^ a size from 0
#                                                            ^ true or false
timelines:
  a:
    length: 1
    passes: 2
#   ^ needs 'mode: loop'
    marks: {late: 2}
    clips:
      - {at: 0.6, for: 0.5, cue: a}
#       ^ ends at 1.1 s, past its timeline's length of 1 s
      - {at: -1, every: 1, cue: a}
#            ^ is negative
#                ^ needs 'for'
      - {for: 1, every: 0, cue: a}
#                ^ must be at least 0.0001 s
      - {at: 0}
#       ^ a clip needs an action
      - {cue: a, trigger: b}
#                ^ can't stand beside 'cue'
      - {for: 1, cue: a, forbid: a}
#                        ^ can't share a clip with 'cue'
      - {clock: 2}
#        ^ needs 'for' on its clip
      - {attach: target}
#       ^ needs 'for' to hold 'attach'
      - {for: 1, side: server, attach: target}
#                ^ can't be 'server'
      - {for: 1, on: target, add: {hp: 1}}
#                ^ can't redirect 'add'
      - {jump: late}
#              ^ past its timeline's length
      - {jump: {to: late, when: hit}}
#                   ^ past its timeline's length
#                         ^ needs 'for'
  b: {mode: loop}
#           ^ needs a length
  c: {update: render, clips: {add: {hp: 1}}}
#                            ^ holds only cues
  d: {length: 1e6}
#             ^ the limit, which is a week
  e:
    length: 1
    groups: [{sections: {s: 0}}, {sections: {s: 1}}]
    clips: {jump: s}
#                 ^ several groups have a section 's'
messages:
  a:
    range: 5
#   ^ needs 'aim: point' or 'aim: unit'
    do:
      - forbid: a
#       ^ works only on a timeline's clip
      - attach: target
#       ^ works only on a clip that has 'for'
      - hitbox: {circle: 1, box: [1, 1]}
#       ^ exactly one of 'circle', 'box' and 'cone'
      - move: {by: [1, 1], to: [1, 1]}
#       ^ either 'by' or 'to'
      - stop: {mode: skip}
#       ^ either 'timeline' or 'skill'
      - damage: 1
#       ^ the pack has no damage type
      - cast
#       ^ 'cast' needs 'skill'
      - despawn: false
#                ^ takes no value
skills:
  a:
    tree:
      - {wait: 1, if: 1}
#                 ^ put a 'require' before it
      - {guard: 1}
#       ^ needs 'do' beside 'guard'
      - {cue: a, times: 2}
#                ^ needs 'repeat'
      - {wait: {until: 1, event: hit}}
#                         ^ can't stand beside 'until'
      - {race: []}
#        ^ needs at least one child
machines:
  a: {states: {a: {transitions: {to: a, window: [1, 0.5]}}}}
#    ^ a machine needs 'start'
#                                               ^ ends before it starts
limits: {units: 1, hits: 0.5}
#                        ^ a whole number from 1 to 1048576
scenario:
  hz: 1001
#     ^ from 1 to 1000
  until: 1
  units: {a: {type: a}, b: {type: a}}
# ^ passes the 1 of 'limits.units'
  inputs: {unit: a, press: a}
#         ^ an input needs 'at' or 'frame'
  expect: [{unit: a, count: 1}, {event: cue, position: [0, 0]}]
#                    ^ needs 'event'
#                                            ^ is a final value
