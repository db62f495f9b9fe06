- id: wolf_v0
  category: beast
  type: wolf
  isDefaultVariant: true
  tags: [wild]
  components: { Health: { current: 5, max: 5 }, Skin: grey, Body: { radius: 1 } }
  layerSettings:
    physicsLayer: enemy
    renderingLayerMask: [default, outline]
    childOverrides:
      - { childPath: Jaw, physicsLayer: last }
      - { childPath: Blob, renderingLayerMask: shadowOnly }
  variants:
    - { variantId: 1, variantName: White, inheritanceMode: MaterialOnly, fallbackVariantId: 0, patch: { Skin: white } }
    - variantId: 2
      baseVariantId: 1
      fallbackVariantId: 1
      patch: { Health: { max: 9 } }
      preservation: { preservedChildPaths: [Jaw], preserveJoints: false }
    - { variantId: 3, inheritanceMode: Additive, components: { Glow: {} } }
    - { variantId: 4, preservation: { preserveBody: false }, patch: { Body: { radius: 2 } } }
    - { variantId: 5, baseVariantId: 4, inheritanceMode: MaterialOnly, patch: { Skin: black } }
    - { variantId: 6, inheritanceMode: FullReplace, components: { Health: {}, Body: { radius: 1 } } }
    - { variantId: 7, baseVariantId: 6, components: { Glow: {} } }
    - { variantId: 8, attachments: [{ attachmentPrefabId: moss }] }

# It has the key of wolf_v0, and comes first by id.
- { id: dog, category: beast, type: wolf, addressableKey: pets/dog, tags: [tame], layerSettings: { applyToChildren: false } }

# A variant in a record of its own.
- { id: wolf_pup, inherits: wolf_v0, type: wolf, variantId: 20, fallbackVariantId: 2 }

- { id: bear, category: beast, type: cave_bear }
- { id: armoured_bear, inherits: bear, type: cave_bear, variantId: 1, tags: [complex] }
