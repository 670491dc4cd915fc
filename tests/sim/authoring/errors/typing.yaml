# What keyboards and habits do to YAML.
format: 1
units:
  a: {attributes: {hp: 1, hp: 2}}
#                         ^ duplicate key 'hp'; the first is on line 4
  b: {radius:2}
#     ^ 'radius:2' needs a space after its colon
  c: {radius：2}
#     ^ '：' is a full-width colon
  d: {radius: 0,5}
#             ^ '0,5' has a decimal comma; write '0.5'
  e:
    radius: 0,5
#           ^ '0,5' has a decimal comma
  f:
    radius：2
#   ^ '：' is a full-width colon
  g: {speed: max(1, 2)}
#            ^ put this expression in quotes
  h: {<<: 3}
#         ^ only a map can be merged
messages:
  a:
    if: !self.hp
#       ^ is a YAML tag
  b:
    do: {cue: [a, b]}
#             ^ expected a name, found a list of 2
skills:
  a:
    cooldown: 1,5
#             ^ has a decimal comma
    level: 1,5
#           ^ for a decimal comma, write a point
