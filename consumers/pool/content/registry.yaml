categories: kinds.Category
routes:
  - { category: unit, types: kinds.Unit, relativePath: Units }
  - { category: scenery, relativePath: Scenery }
