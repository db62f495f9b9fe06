- id: chest
  entries:
    - { blueprintId: ship, weight: 0 }
    - { blueprintId: coin, weight: 60, min: 1, max: 3 }
    - { blueprintId: gem, weight: 35, min: 0, max: 1 }
    - { blueprintId: statue, weight: 5 }
    - { blueprintId: ship, weight: 0 }
- id: vast
  entries:
    - { blueprintId: coin, weight: 4294967295, min: 0, max: 4294967295 }
    - { blueprintId: gem, weight: 4294967295, min: 4294967295, max: 4294967295 }
