- id: flat
  maxPoolSize: 0
  components:
    Health: { current: 3, max: 3 }
    Sprite: { texture: slime, layer: 2 }
    Size: { width: 16, height: 12 }
    Patrol: { left: 0, right: 64, speed: 30 }
    Damage: { points: 1 }
- { id: composite, inherits: flat, attachments: [{ attachmentPrefabId: flat }, { attachmentPrefabId: flat }] }
- { id: hull_16, inherits: flat, components: { Hull: { corners: 16 } } }
- { id: hull_256, inherits: flat, components: { Hull: { corners: 256 } } }
