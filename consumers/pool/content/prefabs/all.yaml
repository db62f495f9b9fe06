- id: grunt
  aliases: [goon]
  category: unit
  type: grunt
  tags: [hostile]
  poolSize: 3
  maxPoolSize: 5
  components:
    Health: { points: 10 }
    Skin: { texture: green }
    Body: { radius: 4 }
    Voice: { cry: grunt }
  variants:
    - variantId: 1
      inheritanceMode: MaterialOnly
      fallbackVariantId: 0
      tags: [elite]
      components:
        Skin: { texture: red }
        Lamp: { reach: 8 }
    - variantId: 2
      inheritanceMode: FullReplace
      fallbackVariantId: 1
      components:
        Health: { points: 40 }
        Body: { radius: 4 }

# A cart carries a mast, which carries a flag; a banner flies only at a fair.
- id: cart
  category: unit
  type: cart
  labels: [Caravan]
  poolSize: 1
  maxPoolSize: 2
  components:
    Body: { radius: 16 }
  attachments:
    - { attachmentPrefabId: mast, attachPointName: deck, localPosition: { y: 2 } }
    - { attachmentPrefabId: flag, spawnChance: 0.5 }
    - { attachmentPrefabId: flag, attachPointName: banner, requiredConditions: [fair] }
  variants:
    - variantId: 1
      fallbackVariantId: 0
      attachments:
        - { attachmentPrefabId: spark }

- id: mast
  category: scenery
  poolSize: 2
  attachments:
    - { attachmentPrefabId: flag, attachPointName: top }

- id: flag
  category: scenery
  poolSize: 4
  maxPoolSize: 0
  components:
    Skin: { texture: cloth }

- id: spark
  pooled: false
  components:
    Lamp: { reach: 1 }

- id: label
  poolSize: 4
  prewarmOnLoad: false
