# An `end` hook that gives its status again takes the place of the one that was pushing it out.
format: 1
messages:
  give: {do: [{apply: single}, {apply: double}]}
  count: {do: {set: {singles: stacks(single), doubles: stacks(double)}}}
statuses:
  single: {stacking: replace, hooks: [{when: end, do: {apply: single}}]}
  double: {stacking: separate, max_stacks: 2, hooks: [{when: end, do: {apply: double}}]}
units: {hero: {attributes: {singles: 0, doubles: 0}}}
scenario:
  hz: [7, 30]
  until: 1
  units: {a: {type: hero}}
  inputs:
    - {at: 0.1, unit: a, press: give}
    - {at: 0.2, unit: a, press: give}
    - {at: 0.3, unit: a, press: give}
    - {at: 0.4, unit: a, press: count}
  expect: [{unit: a, attributes: {singles: 1, doubles: 2}}]
