format: 1
match: {heroes: [hero]}
units:
  hero:
    attributes: {mana: 100}
    timeline: {clips: [{for: 5, add: {mana: -50}}, {for: 5, tags: busy}]}
