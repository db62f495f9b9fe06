- id: full
  tags: [type]
  components:
    Numbers: { byte: 255, short: -300, huge: -170141183460469231731687303715884105728, size: 7, flag: false }
    Holder:
      type: self
      maybe: two
      weak: one
      ids: [two, one]
      owned: mine
      nested: [[a, null], []]
      pair: [3, 4]
      mood: sunk
      facing: right
      shapes: [dot, circle, { circle: { radius: 2 } }, { triangle: [[1, 2], [3, 4], [5, 6]] }]
      shape: circle
      at: [-1, 0.5]
    Speed: 9
- id: bare
  components:
    Numbers:
    Holder: { type: id }
    Content:
