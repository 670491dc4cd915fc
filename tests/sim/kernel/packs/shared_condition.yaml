# `probe` is the test's own function, which counts its calls.
format: 1
conditions: {ready: probe}
units:
  actor:
    timeline:
      marks: {end: 5}
      clips:
        - &watch {for: 5, jump: [{to: end, if: ready}, {to: end, if: ready and 1}]}
        - *watch
        - *watch
        - *watch
