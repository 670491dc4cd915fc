format: 1
units:
  法师: {attributes: {hp: 100, mana: 5}, radius: 2, tags: ["😀"]}
  骑士: {attributes: {hp: 100, mana: 5}, radius: 3, tags: ["😀"]}
messages:
  fire: {do: [{set: {hp: 1, mana: self.hp / 2}}, {play: shot}], defer: 0.25}
timelines:
  shot:
    clips:
      - {at: 0.5, cue: bang}
      - {at: 0, for: 0.5, forbid: [fire]}
      - {at: 0.00002, despawn: true}
