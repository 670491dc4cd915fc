format: 1
match:
  teams: [{heroes: player, spawns: [[0, 0], [300, 0]]}]
messages:
  point: {aim: point, do: {cue: pointed}}
  hold: {do: {cue: held}}
units:
  player:
    bot:
      - let: {count: var.count + 1, rolls: 'list(roll(9), var.count)'}
      - send: hold
      - wait: 0.7
      - each: {in: var.rolls, do: {send: {message: point, aim: [var.count, it]}}}
      - send: {message: hold, release: true}
      - wait: 0.123
