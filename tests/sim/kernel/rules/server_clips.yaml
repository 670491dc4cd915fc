# Whatever a server clip does comes one frame late, and in full.
format: 1
units: {hero: {attributes: {gold: 0, seen: 0}}}
messages:
  go: {do: {play: secret}}
  wave: {do: {cue: waved}}
timelines:
  secret:
    marks: {end: 4}
    clips:
      - {at: 0, side: server, cue: hello}
      - {at: 0, side: server, if: false, name: untrue, add: {gold: 1000}}
      - {at: 0, for: 0.7, side: server, add: {gold: 7}}
      - {at: 0, for: 0.7, side: server, move: {by: [3, 0]}}
      - {at: 0, for: 1, every: 0.25, side: server, add: {gold: 10}}
      - {at: 1, for: 1, side: server, forbid: wave}
      - {at: 3, side: server, jump: end}
      - {at: 3.5, set: {seen: 1}}
      - {at: 4, cue: end}
scenario:
  hz: [10, 20]
  until: 5
  units: {a: {type: hero}}
  inputs:
    - {at: 0, unit: a, press: go}
    - {at: 1, unit: a, press: wave}
    - {at: 1.1, unit: a, press: wave}
    - {at: 2, unit: a, press: wave}
    - {at: 2.1, unit: a, press: wave}
  expect:
    - {event: cue, name: hello, frames: {10: [1], 20: [1]}}
    - {event: [enter, exit], name: untrue, count: 0}
    - {event: cue, name: waved, times: [1, 2.1]}
    - {event: cue, name: end, frames: {10: [31], 20: [61]}}
    - {unit: a, attributes: {gold: 47, seen: 0}, position: [3, 0]}
