# Allies near a commander hit harder. A second commander adds nothing.
format: 1
messages:
  run: {aim: direction, do: {steer: stick}}
statuses:
  inspired: {modify: {attack: {percent: 36}}}
units:
  soldier: {attributes: {attack: 100}, speed: 300}
  commander:
    timeline:
      mode: loop
      clips: [{for: 1, aura: {status: inspired, circle: 900}}]
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 4
  units:
    first: {type: commander, team: 1}
    second: {type: commander, at: [-100, 0], team: 1}
    stays: {type: soldier, at: [300, 0], team: 1}
    leaves: {type: soldier, at: [301, 0], team: 1}
    enemy: {type: soldier, at: [300, 0], team: 2}
  inputs: [{at: 0, unit: leaves, press: run, aim: [1, 0]}]
  expect:
    - {unit: stays, attributes: {attack: 136}}
    - {event: status, unit: stays, count: 1}
    - {event: status, unit: leaves, amounts: [1, 0], times: [0, 2]}
    - {unit: leaves, attributes: {attack: 100}}
    - {unit: enemy, attributes: {attack: 100}}
