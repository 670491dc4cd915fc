format: 1
constants: {two: [80, 120]}
skills: {a: {}, b: {}}
units:
  hero:
    abstract: true
    radius: girth
#           ^ (for 'knight')
    slots: {first: kit.3}
#                      ^ it has 2 items, at
  knight: {extends: hero, constants: {kit: [a, b]}}
  witch: {speed: girth}
#                ^ no constant of that name can be seen from here
  mage: {constants: {girth: 1}, speed: two}
#                                      ^ a list of two is a point
  page: {speed: 20%}
#                  ^ write 0.2 for 20%
messages: {first: {slot: true}}
