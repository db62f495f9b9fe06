registryId: keep
basePath: Prefabs
routes:
  - { category: character, types: keep.Foe, relativePath: Foes, lod: { distances: [10, 20], cull: 40 } }
layers:
  physics: { player: 8, enemy: 9 }
  rendering: { default: 1, outline: 2 }
  collisionPresets: { combat: [[player, enemy]] }
labelGroups: [{ groupName: Combat, includedTags: [hostile] }]
mapProperties:
  health: { Health.points: 2 }
