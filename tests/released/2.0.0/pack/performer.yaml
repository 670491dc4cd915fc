# Trees, timelines, statuses and actions, played over and over.
units:
  performer:
    attributes: {hp: 5000, max_hp: 5000, armor: 0, mana: 100, tally: 0}
    radius: 10
    speed: 400
    sight: 400
    machine: stance
    forbid: relax
    immune: stun
    modify: {armor: {add: 5, percent: 10, multiply: 2}}
    clock: 1.25
    hooks:
      - {when: wall, do: {add: {tally: 1}}}
      - {when: arrived, do: {add: {tally: 10}}}
    tree:
      - {remember: {foe: "nearest(is(dummy, other), 2000)"}}
      - {teleport: {to: origin}}
      - {face: {to: var.foe}}
      - parallel:
          - {play: {timeline: steps}}
          - {play: strikes}
          - {play: slash}
          - {play: sparks}
          - sequence: [{wait: 0.15}, {emit: {event: ouch, amount: 2}}]
      - {cast: {skill: stops, target: var.foe, aim: [1, 1]}}
      - {send: {message: fire, target: var.foe}}
      - {send: guard}
      - {wait: 0.2}
      - {send: {message: guard, release: true}}
      - selector: [{invert: {require: exists(var.foe)}}, {repeat: {play: afflict}, times: 2}]
      - {move: {by: [300, 0]}}
      - {walk_to: [220, 120]}
      - race: [{wait: {event: arrived}}, {wait: 1}]
      - {guard: self.hp > 0, do: {wait: 0.1}}
      - {do: [{stop: {skill: stops}}, {interrupt: true}], if: casting(stops)}
      - {dispel: {tag: burn, stacks: 1}, on: var.foe}
      - {cue: bow}
  dummy:
    attributes: {hp: 100000, armor: 100, mana: 1000, tally: 0}
    radius: 10
    hooks:
      - {when: damaged, if: amount > 1, do: [{add: {tally: 1}, on: source, if: source.hp > 0}]}
  wisp:
    attributes: {hp: 1}
    tags: intangible
    timeline:
      clips:
        - {for: 0.3, attach: {to: source, offset: [5, 5]}}
        - {for: 0.3, aura: {status: glow, circle: 200, team: ally, where: other.hp > 1}}
        - {for: 0.3, aura: {status: chill, circle: 200, team: enemy}}
        - {for: 0.1, aura: {status: mark, circle: 50, team: any}}
        - {at: 0.3, despawn: true}
skills:
  stops:
    tree:
      - do: [{play: drip}]
      - {wait: 0.1}
      - {stop: {timeline: drip, mode: hold}}
      - {resume: {timeline: drip}}
      - {wait: 0.1}
      - {stop: {timeline: drip, mode: rewind}}
      - {resume: drip}
      - {wait: 0.1}
      - {stop: {timeline: drip, mode: skip_rewind}}
      - {resume: drip}
      - {wait: 0.1}
      - {stop: {timeline: drip, mode: skip}}
      - do: [{play: drip}]
      - {wait: 0.1}
      - {stop: {timeline: drip, mode: cancel}}
timelines:
  drip: {mode: once, update: fixed, clips: {for: 1, add: {mana: 7}}}
  sparks: {update: render, clips: {at: 0.01, cue: spark}}
  steps:
    length: 0.4
    mode: ping_pong
    passes: 2
    marks: {out: 0.3}
    groups:
      - name: body
        sections: {opening: 0}
        tracks:
          - name: legs
            clips:
              - {name: hop, for: 0.2, side: both, move: {by: [10, 0], height: 3}}
              - {at: 0.1, for: 0.1, jump: {to: out, when: ouch, if: self.hp > 0}}
              - {at: 0.1, side: server, if: chance(0.5), add: {mana: roll(6)}}
    tracks:
      - name: traits
        clips:
          - {for: 0.3, immune: all}
          - {for: 0.3, tags: dancing}
          - {for: 0.3, forbid: moves}
          - {for: 0.3, modify: {armor: 3}}
          - {for: 0.1, clock: 0.5}
          - {for: 0.3, hooks: {when: ouch, do: {add: {tally: amount}}}}
  strikes:
    clips:
      - for: 0.2
        hitbox:
          {box: [120, 40], offset: [5, 0], team: enemy, where: other.hp > 0,
           order: distance(other), do: {damage: {amount: 9 + hit_index, type: default}}}
      - at: 0.1
        hitbox: {cone: [150, 90], team: any, do: {damage: {amount: x(hit_point), type: drain}}}
      - {at: 0.1, hitbox: {circle: 250, team: ally, do: {add: {mana: 5 + elapsed}}}}
      - {at: 0.2, for: 0.2, move: {to: [200, 100]}}
      - at: 0.2
        spawn:
          {type: wisp, at: position, facing: [0, 1], team: 1, set: {hp: 2}, do: {cue: lit}}
  afflict:
    length: 0.15
    clips:
      - {on: var.foe, apply: {status: burn, for: 1, stacks: 2}}
      - {on: var.foe, apply: stun}
      - {on: var.foe, apply: ward}
      - {on: var.foe, apply: bleed}
statuses:
  burn:
    for: 1
    update: unscaled
    stacking: stack
    max_stacks: 3
    per_source: true
    modify: {armor: {percent: -10 * stacks}}
    timeline: {update: unscaled, mode: loop, clips: {for: 1, every: 0.25, damage: 3}}
  stun: {for: 0.2, stacking: extend, interrupt: true, tags: control, forbid: all}
  ward:
    for: 0.3
    update: fixed
    stacking: replace
    immune: control
    hooks: [{when: expire, do: {add: {tally: 100}}}, {when: end, do: {add: {tally: 1000}}}]
  bleed: {for: 0.5, stacking: separate, timeline: {mode: loop, clips: {at: 0.2, damage: 1}}}
  glow: {stacking: refresh, modify: {armor: 7}}
  chill: {stacking: ignore, clock: 0.75}
  mark: {modify: {armor: -1}}
