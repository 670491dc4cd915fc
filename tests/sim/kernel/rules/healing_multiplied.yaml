# Under a multiplier, healing raises the value that is read by exactly the amount, as far as the
# bounds let it, and so undoes as much damage.
format: 1
damage: {default: {attribute: hp}}
messages: {hurt: {do: {damage: 40}}, mend: {do: {heal: 10}}, cure: {do: {heal: 500}}}
units:
  tripled: {attributes: {hp: 100}, modify: {hp: {multiply: 3}}}
  halved: {attributes: {hp: {value: 100, max: 100}}, modify: {hp: {percent: -50}}}
scenario:
  hz: [7, 30]
  until: 1
  units: {a: {type: tripled}, b: {type: halved}}
  inputs:
    - {at: 0.1, unit: a, press: hurt}
    - {at: 0.2, unit: a, press: mend}
    - {at: 0.3, unit: a, press: mend}
    - {at: 0.1, unit: b, press: hurt}
    - {at: 0.2, unit: b, press: mend}
    - {at: 0.3, unit: b, press: cure}
  expect:
    - {event: heal, unit: a, amounts: [10, 10], tolerance: 0}
    - {unit: a, attributes: {hp: 280}, tolerance: 0}
    - {event: heal, unit: b, amounts: [10, 30], tolerance: 0}
    - {unit: b, attributes: {hp: 50}, tolerance: 0}
