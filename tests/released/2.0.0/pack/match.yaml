# Every key, choice, action and function of the language. The residents use them all unprompted, and
# keep the results in attributes, so a replay's digests depend on each.
format: 1
import:
  - {file: editors/Assets/Slash.playable, mapping: editors/slash.map.yaml, project: editors,
     name: slash}
  - {file: editors/yard.tmx, mapping: editors/yard.map.yaml}
input:
  keys: {Q: first, W: guard, LeftStick: walk}
  buttons: {first: fire}
damage:
  harm:
    abstract: true
    attribute: hp
    tags: [physical, crude]
    formula: amount * base / (base + self.armor)
  default: {extends: harm, constants: {base: 100}, without: tags.crude, meta: {colour: red}}
  pure: {attribute: hp, unblockable: true}
  drain: {attribute: mana}
conditions:
  hurt: self.hp < self.max_hp
  near(unit, reach): distance(unit) < reach
walls:
  - {from: [150, 40], to: [150, 200], radius: 10}
  - {from: [-200, 150], radius: 30}
match:
  teams:
    - {name: red, heroes: [mage], spawns: [[-100, 0], [-100, 60]], meta: {colour: red}}
    - {name: blue, heroes: [mage, novice], spawns: [[100, 0]]}
  heroes: [mage]
  spawns: [{team: 2, at: [100, -60]}]
  units:
    - {type: performer, team: 1, at: [0, 100]}
    - {type: surveyor, team: 1, at: [0, -100]}
    - {type: dummy, team: 2, at: [60, 100], facing: [0, 1], set: {armor: 90}}
  score_to_win: 1000
  resolution: 1/20
  input_grid: 1/120
  stats: {dealt: self.tally}
  meta: {title: Every word}
limits:
  {units: 96, timelines: 200, clips: 400, trees: 200, presses: 100, hits: 400, statuses: 200,
   modifiers: 200, variables: 400, latches: 400, seats: 4}
