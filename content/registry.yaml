registryId: neaped
basePath: Prefabs
categories: world.PoolCategory

# A prefab with no `lod` of its own takes its type's, or else its route's.
routes:
  - category: character
    types: world.CharacterType
    relativePath: Characters
    addressableLabel: Pool/Characters
    lod: { distances: [15, 30, 60], cull: 80, impostor: false, shadowMode: lod1_and_below }
    lodByType:
      trader: { distances: [10, 25, 50], cull: 60, impostor: true, shadowMode: lod0_only }

  - category: entity
    types: world.EntityType
    relativePath: Entities
    addressableLabel: Pool/Entities
    lod: { distances: [12, 30, 60], cull: 70, impostor: true, shadowMode: lod1_and_below }

  - category: environment
    types: world.EnvironmentType
    relativePath: Environment
    addressableLabel: Pool/Environment
    # Rocks, and everything else that stays near the ground.
    lod: { distances: [15, 40, 80], cull: 120, impostor: false, shadowMode: lod0_only }
    lodByType:
      tree: { distances: [20, 50, 100], cull: 150, impostor: true, shadowMode: lod0_only }

  - category: resource
    types: world.ResourceType
    relativePath: Resources
    addressableLabel: Pool/Resources
    lod: { distances: [8, 20, 35], cull: 50, impostor: false, shadowMode: none }

layers:
  physics:
    default: 0
    player: 8
    enemy: 9
    environment: 10
    interactable: 11
    projectile: 12
    trigger: 13
  rendering:
    default: 1
    outline: 2
    shadowOnly: 4
  collisionPresets:
    combat:
      - [player, enemy]
      - [player, environment]
      - [projectile, enemy]
    triggers:
      - [player, trigger]

labelGroups:
  - groupName: Combat
    includedTags: [hostile, friendly]
    addressableLabel: Pool/Combat

# Short names for an object's properties in Tiled, with a factor for each field.
mapProperties:
  health: { Health.current: 1, Health.max: 1 }
  patrolRange: { Patrol.leftBound: -0.5, Patrol.rightBound: 0.5 }
