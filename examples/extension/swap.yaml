# Uses `swap`, `wounded` and `lerp` from main.cc: a rescue that only a wounded ally can be given.
format: 1
messages:
  rescue:
    aim: unit
    if: wounded(target)
    do:
      swap:
        with: target
        do: {set: {hp: "lerp(self.hp, self.max_hp, 0.25)"}}
units:
  healthy: {attributes: {hp: 100, max_hp: 100}}
  hurt: {attributes: {hp: 20, max_hp: 100}}
scenario:
  hz: [15, 128]
  until: 2
  units:
    saviour: {type: healthy}
    friend: {type: hurt, at: [500, 0]}
  inputs:
    - {at: 0, unit: friend, press: rescue, target: saviour}
    - {at: 1, unit: saviour, press: rescue, target: friend}
  expect:
    - {event: gate, unit: friend, verdict: drop, reason: condition}
    - {unit: saviour, position: [500, 0]}
    - {unit: friend, position: [0, 0], attributes: {hp: 40}}
