# Slots, values, lists, causes and bases, in a duel that goes on for good.
tables: {spells: {file: spells.csv, decimal: comma}}
constants: {court: [1000, 0], beat: 6f@60}
match:
  units:
    - {type: sorcerer, team: 1, at: court}
    - {type: rival, team: 2, at: [1150, 0]}
units:
  caster:
    abstract: true
    tags: [learned, humble]
    attributes: {hp: {value: health, min: 1}, armor: 0, mana: 1000, tally: 0, lists: 0, haste: 1.5}
    radius: 10
    sight: 300
  sorcerer:
    extends: caster
    constants: {health: 5000}
    without: tags.humble
    slots: {spell: {skill: hex, level: 2}}
    hooks:
      - when: dealt
        if: caused_by(magic)
        do: {heal: {amount: lost / 2, type: default, from: self}}
    tree:
      - let: {foe: "nearest(is(rival, other) and near(other, 300))"}
      - send: {message: study, choice: hex}
      - send: {message: spell, target: var.foe}
      - send: {message: line, aim: [1100, 0], aim_end: [1100, 80]}
      - wait: beat * 3
      - cast: {skill: sweep, aim: self, aim_end: var.foe, level: 3, free: true}
      - each:
          in: "take(sort(around(enemy(other), 400), distance(it)), 2)"
          do: {apply: {status: charmed, from: self}, on: it}
      - wait: beat
      - apply: {status: charmed, copy: var.foe}
      - add:
          lists: >-
            sum(map(filter(list(1, 2, 3, time), it > 1), it * 2))
            + size(without(skills(ware), boots))
            + size(types(learned)) + size(slots) + size(statuses(magic, var.foe))
            + contains(types(learned), type(var.foe)) + remaining(charmed, var.foe) + seat(var.foe)
            + level_of(hex) + range(hex) + (skill_in(spell) == hex) + (slot_of(hex) == spell)
            + boots.price
      - dispel: {status: charmed}
      - wait: beat * 4
  rival:
    extends: caster
    constants: {health: 9000}
    hooks:
      - {when: before_damage, if: "cause == sweep and damage_type == damage.default", do: {cancel: {}}}
      - {when: before_status, if: status == charmed, do: {set_amount: amount * 1.5}}
      - {when: before_targeted, do: {add: {tally: amount}}}
  mote:
    tags: [intangible, spark]
    attributes: {hp: 1}
    timeline:
      clips:
        - {for: 0.2, chase: {to: target, speed: 300}}
        - {at: 0.1, if: exists(target_of(self)), retarget: {to: source}}
        - {at: 0.2, despawn: true}
messages:
  order: {abstract: true, tags: [arcane, loud], defer: patience}
  spell:
    {extends: order, constants: {patience: 0.1}, without: tags.loud, slot: true, meta: {icon: q}}
  study: {choices: skills(magic), do: {equip: {slot: spell, skill: choice, level: roll(3)}}}
  line: {aim: vector, do: {cue: {name: line, at: aim_end, target: self, amount: 2}}}
skills:
  magic: {abstract: true, tags: [magic, slow], cooldown: cooldown}
  hex:
    extends: magic
    constants: spells.hex
    without: tags.slow
    aim: unit
    range: 400
    if: enemy(target)
    meta: {icon: hex.png, damage: spells.hex.damage}
    tree:
      - {damage: {amount: damage, type: pure, tag: curse, from: source}, on: target}
      - spawn: {type: mote, as: first}
      - play: {extends: flourish, constants: {reach: 200}, without: marks, meta: {clip: wave}}
  sweep:
    aim: point
    range: 100
    clamp: true
    tree: {hitbox: {circle: length(aim_end - aim) + level, do: {damage: 4}}}
timelines:
  flourish:
    abstract: true
    speed: self.haste
    marks: {middle: 0.1}
    clips:
      - {for: 0.2, spawn: {type: mote, copy: var.first, while_open: true}}
      - {at: 0.05, hitbox: {circle: reach, team: any, finds: spark, do: {add: {hp: 1}}}}
      - {for: 0.2, aura: {status: glow, circle: reach, finds: spark}}
      - {at: 0.1, add: {tally: skill == hex}}
statuses:
  spellbound: {abstract: true, for: span, tags: [magic, mild]}
  charmed:
    extends: spellbound
    constants: {span: 0.2}
    without: tags.mild
    team: team(giver)
    seat: seat(giver)
    slots: {spell: sweep}
    meta: {icon: heart}
