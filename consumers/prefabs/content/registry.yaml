registryId: realm
categories: realm.Kind
routes:
  - category: beast
    types: realm.Beast
    relativePath: Beasts
    lod: { distances: [10, 20, 40], cull: 80, shadowMode: lod1_and_below }
    lodByType: { cave_bear: { impostor: false } }
  - { category: environment, relativePath: Land, addressableLabel: Scenery }
layers:
  physics: { player: 8, enemy: 9, ground: 10, last: 31 }
  rendering: { default: 1, outline: 2, shadowOnly: 4 }
  collisionPresets:
    Standard Combat: [[player, enemy], [player, ground], [last, last]]
labelGroups:
  - { groupName: Costly, includedTags: [heavy, complex] }
mapProperties:
  health: { Health.current: 1, Health.max: 1 }
