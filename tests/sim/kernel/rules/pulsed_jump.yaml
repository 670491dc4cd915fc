# With `every`, a jump is tested on its pulses only, and a `forbid` simply lasts.
format: 1
messages: {ready: {do: {set: {ready: 1}}}, wave: {}}
units:
  actor:
    attributes: {ready: 0}
    timeline:
      marks: {end: 5}
      clips:
        - {for: 4, every: 0.77, jump: [{to: end, if: self.ready}]}
        - {for: 4, every: 1, forbid: wave}
        - {at: 5, cue: end}
scenario:
  hz: [15, 128]
  until: 2
  units: {a: {type: actor}}
  inputs: [{at: 0.2, unit: a, press: wave}, {at: 1, unit: a, press: ready}]
  expect:
    - {event: cue, times: [1.54]}
    - {event: gate, name: wave, verdict: drop}
