# Counts the seconds for which a stand-in plays.
format: 1
messages:
  wave: {do: {cue: wave}}
units:
  fighter:
    attributes: {guarding: 0}
    stand_in: [{add: {guarding: 1}}, {wait: 1}]
