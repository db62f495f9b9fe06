- id: guard
  poolSize: 3
  components:
    Brain: { start: idle, phases: [10, 50], states: [{ name: idle, then: chase }, { name: chase }] }
- id: captain
  inherits: guard
  patch:
    Brain: { states: { $patch: [{ name: chase, odds: { $mul: 4 } }] } }
