- id: guard
  aliases: [sentry]
  category: character
  type: guard
  assetPath: Prefabs/Foes/Guard.prefab
  tags: [hostile]
  poolSize: 2
  layerSettings: { physicsLayer: enemy }
  components:
    Armed: { weapon: halberd, stance: { charge: { speed: 3 } } }
    Body: { width: 2 }
    Skin: { texture: halberd.txt }
    Voice: { cry: Halt }
  data: { items: halberd }
  variants:
    - { variantId: 1, inheritanceMode: MaterialOnly, fallbackVariantId: 0, remove: [Skin] }
- id: captain
  inherits: guard
  tags: [heavy]
  patch: { Health: { points: 9 } }
  dataOverrides: { items: { price: 99 } }
  attachments:
    - { attachmentPrefabId: plume, attachPointName: head, localPosition: [0, 2, 0] }
    - { attachmentPrefabId: plume, spawnChance: 0.5 }
- { id: plume, pooled: false, prewarmOnLoad: false }
