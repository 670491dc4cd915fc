# A rewind undoes the run's own changes, units and statuses, and nothing else. Resuming replays it.
format: 1
units:
  hero: {attributes: {gold: {value: 0, max: 30}, hp: 100, mode: 3}}
  totem: {tags: intangible}
statuses: {blessed: {}}
messages:
  go: {do: {play: ritual}}
  gift: {do: {add: {hp: 5}}}
  undo: {do: {stop: {timeline: ritual, mode: rewind}}}
  again: {do: {resume: ritual}}
timelines:
  ritual:
    length: 2
    clips:
      - {add: {gold: 100, hp: -10}}
      - {set: {mode: 9}}
      - {teleport: self + facing * 2}
      - {spawn: totem}
      - {apply: blessed}
      - {hitbox: {circle: 5, do: {add: {hp: -1}}}}
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 5
  units: {a: {type: hero}, victim: {type: hero}, b: {type: hero, at: [100, 0]}}
  inputs:
    - {at: 0, unit: a, press: go}
    - {at: 0.4, unit: a, press: gift}
    - {at: 1, unit: a, press: undo}
    - {at: 0, unit: b, press: go}
    - {at: 1, unit: b, press: undo}
    - {at: 2, unit: b, press: again}
    - {at: 4.2, unit: b, press: undo}
  expect:
    - {unit: a, attributes: {gold: 0, hp: 105, mode: 3}, position: [0, 0]}
    - {unit: victim, attributes: {hp: 99}}
    - {event: status, unit: a, amounts: [1, 0], times: [0, 1]}
    - {event: despawn, name: totem, times: [1, 1]}
    - {unit: b, attributes: {gold: 30, hp: 90, mode: 9}, position: [102, 0]}
    - {unit: "totem#3", position: [102, 0]}
