# Precedence, literals and names. Each attribute is set by the expression that it is named for.
format: 1
conditions:
  rich: self.金币 > half
  half: 50
units:
  calculator:
    attributes:
      {金币: 60, max hp: 7, 2nd: 9, sum: 0, left: 0, sign: 0, logic: 0, negation: 0, times: 0,
       names: 0, condition: 0, point: 0, variable: 0}
messages:
  go:
    do:
      - let: {where: [3, 2 + 2]}
      - set:
          sum: 1 + 2 * 3 - 8 / 4 % 3
          left: 100 / 10 / 5 - 1 - 1
          sign: -2 * -(3 - +1) - -.5
          logic: 1 or 0 and 0
          negation: not 1 == 2 and not false
          times: 500ms + 15f@60 + 1e1
          names: self.金币 + self."max hp" + self.2nd
          condition: rich + rich()
          point: length([1, 2] * 2 + [1, 0] - self)
          variable: length(var.where)
scenario:
  until: 0
  units: {a: {type: calculator}}
  inputs: {at: 0, unit: a, press: go}
  expect:
    - unit: a
      attributes:
        {sum: 5, left: 0, sign: 4.5, logic: 1, negation: 1, times: 10.75, names: 76, condition: 2,
         point: 5, variable: 5}
