inherits: arrow
patch:
  Projectile: { offset: { y: 9 }, damage: { end: 8 }, immune: { $remove: [poison] }, on_hit: { strength: 7 } }
