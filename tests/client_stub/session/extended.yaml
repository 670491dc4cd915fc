# Needs a function that isn't built in.
format: 1
messages:
  wave: {do: {add: {waves: outside}}}
units:
  fighter: {attributes: {waves: 0}}
