# A point wins for the team that got it, though its scorer changes team in that instant.
format: 1
match: {score_to_win: 1}
messages: {charm: {do: {apply: charmed}}}
statuses: {charmed: {for: 0.1, team: 7, hooks: [{when: expire, do: {score: 1}}]}}
units: {hero: {}}
scenario:
  hz: [7, 30]
  until: 1
  units: {a: {type: hero}}
  inputs: [{at: 0.2, unit: a, press: charm}]
  expect: [{event: win, amounts: [7], times: [0.3]}]
