# The longest sequence wins, a slow one doesn't count, and a special that can't run leaves the press.
format: 1
units: {fighter: {}}
messages:
  stick: {aim: direction}
  punch: {do: {cue: punch}}
  fireball:
    sequence: [&down {press: stick, if: y(stick) < 0}, &forward {press: stick, if: x(stick) > 0}, punch]
    do: {cast: fireball}
  super: {sequence: [*down, *forward, *down, *forward, punch], do: {cue: super}}
skills: {fireball: {cooldown: 5, tree: {cue: fireball}}}
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 3
  units: {a: {type: fighter}, slow: {type: fighter}, b: {type: fighter}}
  inputs:
    - {at: 0, unit: a, press: stick, aim: [0, -1]}
    - {at: 0.2, unit: a, press: stick, aim: [1, 0]}
    - {at: 0.4, unit: a, press: punch}
    - {at: 0.4, unit: a, press: punch}
    - {at: 1, unit: a, press: stick, aim: [0, -1]}
    - {at: 1, unit: a, press: stick, aim: [1, 0]}
    - {at: 1, unit: a, press: punch}
    - {at: 0, unit: slow, press: stick, aim: [0, -1]}
    - {at: 0.2, unit: slow, press: stick, aim: [1, 0]}
    - {at: 0.6, unit: slow, press: punch}
    - {at: 1, unit: slow, press: fireball}
    - {at: 0, unit: b, press: stick, aim: [0, -1]}
    - {at: 0, unit: b, press: stick, aim: [1, 0]}
    - {at: 0.2, unit: b, press: stick, aim: [0, -1]}
    - {at: 0.2, unit: b, press: stick, aim: [1, 0]}
    - {at: 0.4, unit: b, press: punch}
  expect:
    - {event: cue, unit: a, names: [fireball, punch, punch]}
    - {event: cue, unit: slow, names: [punch]}
    - {event: gate, unit: slow, reason: sequence, times: [1]}
    - {event: cue, unit: b, names: [super]}
