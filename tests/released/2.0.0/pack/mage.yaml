# The hero: messages, the gate, skills and machines.
x-body: &body
  {hp: {value: 500, min: 0, max: max_hp, meta: {bar: true}}, max_hp: 500,
   armor: 0, mana: 100, tally: 0}
units:
  mage:
    attributes: *body
    radius: 15
    speed: 200 + self.armor
    solid: true
    sight: 500
    slots: {item: charm}
    meta: {model: mage.glb}
    machine: [stance, mood, blink]
    controls: [moves, fire, guard, relax, surrender, item, buy]
    stand_in: [{send: {message: go, aim: [0, 0]}}, {wait: 1}]
    hooks:
      - {when: before_dealing, do: {set_amount: {to: amount + 1}}}
      - {when: dealt, do: [{score: {points: 1}}, {add: {tally: amount}}]}
      - {when: before_damage, if: in_state(block), do: {set_amount: amount / 3}}
      - {when: cast, do: {do: [{add: {mana: 1}}], if: self.hp > 0}}
  bolt:
    flies: true
    tags: intangible
    hooks: {when: hit, do: despawn}
    timeline:
      clips:
        - {for: 1, chase: {to: target, speed: 600, gap: 1}}
        - for: 1
          hitbox: {circle: 4, max_hits: 1, do: [{damage: var.power}, {apply: burn}]}
        - {at: 1, despawn: true}
messages:
  walk: {aim: direction, tags: moves, do: {steer: {direction: stick}}, release: steer}
  go: {aim: point, range: 200, clamp: true, tags: moves, do: {walk_to: {to: aim}}}
  fire: {aim: unit, range: 500, defer: 0.2, priority: 1, do: {cast: bolt}}
  guard:
    aim: none
    defer: held
    lock: go
    do: [{trigger: {name: guard}}, {cast: brace}]
    release: {cue: {name: lowered}}
  relax: {unlock: guard, if: not playing(steps)}
  super:
    sequence: [relax, {press: guard, if: self.mana > 0}]
    within: 300ms
    interrupt: true
    do: [{recharge: {skill: bolt, by: 1/6}}, {set: {angry: 1}}]
  item: {slot: true}
  buy: {choices: skills(ware), do: {equip: {slot: item, skill: choice}}}
  surrender: {if: self.tally < 0, do: win}
skills:
  bolt:
    cooldown: 0.5 + level / 4
    charges: 2
    level: 2
    cost: {mana: 10}
    tree:
      - {let: {power: "pick(level, 10, 20)"}}
      - {wait: 6f@60}
      - {spawn: bolt}
  charm: {tags: ware, cooldown: 3, cost: {mana: 5}, tree: {heal: {amount: 20, type: default}}}
  boots: {tags: ware, passive: {modify: {armor: 4}}, values: {price: 30 * level}}
  brace:
    tree:
      - race: [{wait: {release: guard}}, {wait: {until: self.hp < 100}}, {wait: 2}]
      - {add: {armor: held_for(guard) + held(guard) + 1}}
machines:
  stance:
    start: idle
    buffer: 0.5
    trigger_life: until_state_changes
    parameters: {guard: trigger, angry: false}
    any: {to: raging, if: self.angry, reenter: false}
    any_last: true
    states:
      idle: {transitions: {to: block, trigger: guard}}
      block:
        timeline: {length: 0.5}
        tags: braced
        forbid: walk
        immune: burn
        modify: {armor: 20}
        transitions:
          - {to: block, trigger: guard, window: [0.5, 1]}
          - {to: idle, exit_time: 0.9}
      raging:
        interrupt: true
        clock: 1.5
        hooks: {when: start, do: {set: {angry: 0}}}
        timeline: {length: 0.3}
        transitions: {to: idle, complete: true}
  mood:
    start: calm
    trigger_life: until_used
    states:
      calm: {transitions: {to: wary, trigger: guard, if: hurt}}
      wary: {transitions: {to: calm, if: self.mana < 50}}
  blink:
    start: open
    trigger_life: one_evaluation
    states:
      open: {transitions: {to: shut, trigger: guard}}
      shut: {timeline: {length: 0.1}, transitions: {to: open, complete: true}}
