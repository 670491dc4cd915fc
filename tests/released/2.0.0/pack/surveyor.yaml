# Every operator and function, summed into attributes five times a second.
units:
  surveyor:
    attributes: {hp: 5000, mana: 1000, sums: 0, maths: 0, dice: 0, space: 0, others: 0, doings: 0}
    tags: intangible
    sight: 400
    machine: stance
    timeline:
      mode: loop
      length: 0.2
      clips:
        - let: {it: "nearest(is(performer, other), 2000)", foe: "nearest(enemy(other))"}
        - add:
            sums: >-
              (time * 7 / 3 - 1) % 5 + (time > 1 and not time >= 2 or time == 0) + (time != 1)
              + (time < 3) + (time <= 0.4) + -0.000001 / 2 + 500ms + true
            maths: >-
              min(time, 2, 3) + max(time, 1) + clamp(time, 0.5, 1.5) + abs(1 - time) + floor(time)
              + ceil(time) + round(-time) + sqrt(time) + pow(time, 3) + if(time > 1, 2, 3)
              + pick(time, 1, 2, 4)
            dice: random(0, 1) + roll(20) + chance(0.3)
            space: >-
              x(position(var.it)) + y(facing(var.it)) + length(origin(var.it)) + travelled(var.it)
              + dot(direction(var.it, self), rotate([1, 2], time * 37)) + distance(var.foe, var.it)
              + in_sight(var.it)
            others: >-
              count(ally(other), 300) + team(var.foe) + score(1) + has(dancing, var.it)
              + stacks(burn, var.foe) + happened(ouch, var.it) + exists(owner(var.it))
            doings: >-
              in_state(block, var.it) + state_progress(var.it) + state_loops(var.it)
              + cooldown(bolt) + charges(bolt)
        - {at: 0.1, if: charges(bolt) > 1, cast: {skill: bolt, target: var.foe}}
        - {if: "time > 31 and count(is(mage, other)) > 4", win: true}
