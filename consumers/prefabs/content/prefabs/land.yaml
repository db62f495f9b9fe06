- id: oak
  category: environment
  typeId: 3
  tags: [heavy]
  lod: { distances: [20, 50, 100], cull: 150, shadowMode: lod0_only, useCrossFade: false }
- id: fern
  category: environment
  lod: { shadowMode: none, qualityPreset: performance, hysteresis: 0, reduceBoneCountAtDistance: false }
- { id: cliff, category: environment, lod: { shadowMode: all, qualityPreset: ultra } }
- { id: statue, lod: { shadowMode: all, shadowCullDistance: 12, qualityPreset: quality } }
- { id: signpost, lod: { distances: [], cull: 10 } }

- { id: moss }
- { id: rock, tags: [t30], data: { yields: stone }, components: { Body: { radius: 3 } } }
- compositeId: mossy_rock
  basePrefabId: rock
  additionalTags: [t31]
  dataOverrides: { yields: { amount: 9 } }
  attachments:
    - { attachmentPrefabId: moss, localPosition: [0, 0.2, 0], localScale: [2, 2, 4], scaleVariance: 0.25 }
    - { attachmentPrefabId: fern, requiredConditions: [wet, shaded], attachments: [{ attachmentPrefabId: coin }] }
    - { attachmentPrefabId: gem, spawnChance: 0.3, attachPointName: Crack }
    - { attachmentPrefabId: statue, spawnChance: 0 }

- { id: cannon }
- id: turret
  attachments:
    - &fixed { attachmentPrefabId: cannon, attachPointName: Port, randomRotationY: false, scaleVariance: 0 }
    - { <<: *fixed, attachPointName: Starboard, localPosition: [1, 2, 3], localRotation: [0, 180, 0] }
- { id: ship, attachments: [{ <<: *fixed, attachmentPrefabId: turret, attachPointName: Deck }] }

- { id: coin }
- { id: gem }
