# With `defer: 0` a blocked press is dropped, and a blocked sequence leaves its last press alone.
format: 1
messages:
  hop: {defer: 0, do: {cue: hop}}
  jab: {do: {cue: jab}}
  combo: {sequence: [jab, jab], defer: 0, do: {cue: combo}}
units: {hero: {forbid: [hop, combo]}}
scenario:
  hz: [7, 30]
  until: 1
  units: {a: {type: hero}}
  inputs:
    - {at: 0.1, unit: a, press: hop}
    - {at: 0.2, unit: a, press: jab}
    - {at: 0.3, unit: a, press: jab}
  expect:
    - {event: gate, verdict: defer, count: 0}
    - {event: gate, verdict: drop, reason: state, names: [hop]}
    - {event: cue, names: [jab, jab]}
