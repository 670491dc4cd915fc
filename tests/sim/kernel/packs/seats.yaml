format: 1
match: {heroes: [hero], score_to_win: 2}
messages:
  block: {tags: allowed, do: {set: {blocking: 1}}, release: {set: {blocking: 0}}}
  walk: {tags: allowed, aim: direction, do: {steer: stick}}
  wave: {tags: allowed, do: {cue: wave}}
  point: {tags: allowed, do: {score: 1}}
  summon: {tags: allowed, do: {spawn: pet}}
  lay: {tags: allowed, do: {spawn: egg}}
  secret: {tags: allowed, do: {play: secret}}
  gamble: {tags: allowed, do: {set: {luck: roll(1000000)}}}
  show: {tags: allowed, do: {play: show}}
  wish: {tags: allowed, if: self.gold < 0, defer: held}
  cheat: {do: {cue: cheat}}
timelines:
  secret: {clips: [{side: server, add: {gold: roll(1000)}}]}
  show: {update: render, clips: [{at: 0.01, cue: early}, {at: 0.06, cue: late}]}
units:
  hero:
    attributes: {blocking: 0, gold: 0, luck: 0}
    speed: 10
    controls: allowed
    stand_in: [{send: wave}, {wait: 0.2}]
  pet: {controls: wave, stand_in: [{cue: bark}, {wait: 10}]}
  egg: {timeline: {clips: [{at: 0.25, do: [{spawn: pet}, despawn]}]}}
