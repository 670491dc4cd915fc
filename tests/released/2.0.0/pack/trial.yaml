# The residents as in a match, beside units that take the scenario's orders.
tests: .
scenario:
  match: true
  hz: [7, 60]
  until: 3
  seed: 3
  units:
    pupil: {type: novice, team: 1, at: [-300, 300]}
    sage: {type: sorcerer, team: 3, at: [1000, 1500]}
    foil: {type: rival, team: 4, at: [1100, 1500]}
  inputs:
    - {at: 0.5, unit: pupil, press: graduate}
    - {at: 1, unit: pupil, press: buy, choice: boots, to: "mage#1"}
    - {at: 1, unit: sage, press: line, aim: [0, 0], aim_end: [5, 5]}
  expect:
    - {event: damage, unit: foil, skill: hex}
    - {unit: "mage#1", attributes: {armor: 4}}
    - {unit: sage, attributes: {hp: 5024.25, lists: 1812.8, tally: 4}}
    - {unit: foil, attributes: {hp: 8951.5, tally: 8}}
    - {unit: "dummy#1", attributes: {hp: 700}, position: [-584, 552]}
