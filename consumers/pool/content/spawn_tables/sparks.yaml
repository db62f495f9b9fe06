entries:
  - { prefab: spark, min: 2, max: 4 }
