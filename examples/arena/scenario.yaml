# A knight charges a pyromancer and cuts it down; it comes back where it began.

scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 13
  units:
    knight: {type: knight, at: [-300, 600], team: 1}
    mage: {type: pyromancer, at: [260, 600], team: 2}
    warden: {type: warden, at: [-300, 0], team: 1}
    far: {type: knight, at: [300, 0], team: 2}
  inputs:
    - {at: 0, unit: knight, press: first_button, aim: [260, 600]}
    - {at: 0.8, unit: mage, press: attack_button, aim: [0, 600]}
    - {at: 1, unit: knight, press: attack_button, aim: [260, 600]}
    - {at: 2, unit: knight, press: attack_button, aim: [260, 600]}
    - {at: 3, unit: knight, press: attack_button, aim: [260, 600]}
    - {at: 4, unit: knight, press: attack_button, aim: [260, 600]}
    - {at: 5, unit: knight, press: attack_button, aim: [260, 600]}
    - {at: 6, unit: knight, press: attack_button, aim: [260, 600]}
    - {at: 7, unit: knight, press: attack_button, aim: [260, 600]}
    # The pillar stops the arrow, and the wolf runs round it.
    - {at: 0, unit: warden, press: attack_button, aim: [300, 0]}
    - {at: 1, unit: warden, press: second_button, aim: [300, 0]}
  expect:
    - {event: gate, unit: mage, verdict: defer, reason: status, by: stunned, count: 1}
    - {event: state, unit: mage, names: [alive, dead, alive]}
    - {event: score, unit: knight, total: 1}
    - {unit: mage, attributes: {hp: 600}, position: [260, 600]}
    - {event: hit, other: "arrow#1", count: 0}
    - {event: damage, unit: far, other: "wolf#1"}
    - {event: despawn, name: wolf, times: [9]}
