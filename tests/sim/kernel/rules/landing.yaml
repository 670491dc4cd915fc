# What a jump does to open clips, to those it lands in, and to their pulses.
format: 1
units: {actor: {attributes: {whole: 0, rest: 0, pulses: 0, left: 0}, timeline: scene}}
timelines:
  scene:
    marks: {later: 2.5}
    clips:
      - {at: 1, name: leap, jump: later}
      - {at: 0, for: 4, name: covers, add: {whole: 40}}
      - {at: 0, for: 2, name: left, add: {left: 20}}
      - {at: 1, name: before_the_jump, cue: x}
      - {at: 2, name: over, cue: x}
      - {at: 2, for: 2, name: inside, add: {rest: 20}}
      - {at: 2, for: 2, every: 0.4, name: pulsing, add: {pulses: 1}}
      - {at: 2.5, name: at_the_mark, cue: x}
      - {at: 2.5, name: untrue, if: false, cue: x}
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 3
  units: {a: {type: actor}}
  expect:
    - {event: enter, names: [covers, left, before_the_jump, leap, inside, pulsing, at_the_mark]}
    - event: exit
      names: [before_the_jump, leap, left, at_the_mark, covers, inside, pulsing]
      times: [1, 1, 1, 1, 2.5, 2.5, 2.5]
    - {unit: a, attributes: {whole: 25, left: 10, rest: 15, pulses: 4}}
