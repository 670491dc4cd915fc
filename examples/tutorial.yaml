# A tutorial that repeats each prompt until the player does what it asks.
format: 1
messages:
  walk: {aim: direction, do: {steer: stick}, release: steer}
  hop: {do: [{cue: hop}, {emit: hopped}]}
timelines:
  lessons:
    marks: {walking: 0, hopping: 3, finished: 6}
    clips:
      - {at: 0, cue: prompt_walk}
      - {at: 0, for: 2, name: not_yet, forbid: hop}
      - {at: 0, for: 2, jump: [{to: hopping, if: travelled >= 100}]}
      - {at: 2, jump: walking}
      - {at: 3, cue: prompt_hop}
      - {at: 3, for: 2, jump: [{to: finished, when: hopped}]}
      - {at: 5, jump: hopping}
      - {at: 6, cue: well_done}
units:
  pupil: {speed: 100, timeline: lessons}
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 12
  units: {a: {type: pupil}}
  inputs:
    - {at: 1, unit: a, press: hop}
    - {at: 4, unit: a, press: walk, aim: [1, 0]}
    - {at: 6, unit: a, release: walk}
    - {at: 10, unit: a, press: hop}
  expect:
    - {event: gate, name: hop, verdict: drop, by: not_yet, times: [1]}
    - {event: cue, name: prompt_walk, times: [0, 2, 4]}
    - {event: cue, name: prompt_hop, times: [5, 7, 9]}
    - {event: cue, name: well_done, times: [10]}
    - {unit: a, position: [200, 0]}
