# Jab, strong punch, and a special that needs down, forward, punch and a strong punch that connects.
format: 1
damage: {default: {attribute: hp}}
messages:
  down: {}
  forward: {}
  punch: {do: {trigger: punch}}
  special: {sequence: [down, forward, punch], within: 0.4, do: {trigger: special}}
timelines:
  jab:
    length: 12f@60
    clips: [{at: 3f@60, for: 4f@60, hitbox: {box: [70, 30], do: {damage: 23}}}]
  strong:
    length: 23f@60
    clips:
      - {at: 0, set: {connected: 0}}
      - at: 8f@60
        for: 2f@60
        hitbox: {box: [80, 30], do: [{damage: 57}, {set: {connected: 1}, on: source}]}
  special:
    length: 33f@60
    clips: [{at: 8f@60, for: 3f@60, hitbox: {box: [200, 30], do: {damage: 85}}}]
machines:
  fighter:
    start: idle
    parameters: {connected: false}
    states:
      idle: {transitions: [{to: jab, trigger: punch}]}
      jab:
        timeline: jab
        transitions: [{to: strong, trigger: punch, window: [7/12, 1]}, {to: idle, complete: true}]
      strong:
        timeline: strong
        transitions:
          - {to: special, trigger: special, if: self.connected, window: [10/23, 1]}
          - {to: idle, complete: true}
      special: {timeline: special, transitions: [{to: idle, complete: true}]}
units:
  fighter: {attributes: {hp: 1000}, radius: 20, machine: fighter}
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 2
  units:
    a: {type: fighter}
    close: {type: fighter, at: [60, 0]}
    b: {type: fighter, at: [0, 500]}
    distant: {type: fighter, at: [150, 500]}
  inputs:
    - {at: 0, unit: a, press: punch}
    - {at: 0.05, unit: a, press: punch}
    - {at: 0.2, unit: a, press: down}
    - {at: 0.25, unit: a, press: forward}
    - {at: 0.3, unit: a, press: punch}
    - {at: 0, unit: b, press: punch}
    - {at: 0.05, unit: b, press: punch}
    - {at: 0.2, unit: b, press: down}
    - {at: 0.25, unit: b, press: forward}
    - {at: 0.3, unit: b, press: punch}
  expect:
    - {event: damage, unit: close, amounts: [23, 57, 85], total: 165}
    - {event: state, unit: b, names: [idle, jab, strong, idle]}
    - {event: damage, unit: distant, count: 0}
