# Each phase leads only to the next, so one great blow still goes through them all, in order.
format: 1
damage: {default: {attribute: hp}}
messages:
  poke: {aim: unit, do: {damage: 300, on: target}}
  smash: {aim: unit, do: {damage: 400, on: target}}
machines:
  phases:
    start: grounded
    states:
      grounded: {transitions: [{to: flying, if: self.hp <= 0.65 * self.max_hp}]}
      flying:
        timeline: {clips: [{cue: takes_off}]}
        transitions: [{to: furious, if: self.hp <= 0.4 * self.max_hp}]
      furious:
        timeline: {clips: [{cue: lands}]}
        modify: {attack: {multiply: 2}}
units:
  hero: {}
  dragon: {attributes: {hp: 1000, max_hp: 1000, attack: 50}, machine: phases}
scenario:
  hz: [15, 20, 30, 60, 90, 128]
  until: 3
  units: {a: {type: hero}, boss: {type: dragon}}
  inputs:
    - {at: 1, unit: a, press: poke, target: boss}
    - {at: 2, unit: a, press: smash, target: boss}
  expect:
    - {event: state, unit: boss, names: [grounded, flying, furious], times: [0, 2, 2]}
    - {event: cue, names: [takes_off, lands]}
    - {unit: boss, attributes: {hp: 300, attack: 100}}
