entries:
  - { blueprintId: guard, weight: 3, min: 1, max: 4 }
  - { blueprintId: captain }
