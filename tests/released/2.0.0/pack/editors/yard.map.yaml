map: {scale: 1, origin: [600, 600], bound: false}
objects:
  Tree: {wall: {tags: [tree]}}
  Post: {unit: {type: dummy, team: 2, set: {hp: $hp}}}
