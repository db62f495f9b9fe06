components:
  Projectile:
    offset: { x: 1, y: 2 }
    turn: { yaw: 90 }
    path: [[0, 1, 0], { z: 5 }]
    immune: [fire, poison]
    ammo: bolt
    lifetime: 1.5s
    damage: [2, 6]
    on_hit: { name: burn, strength: 3, lasts: 500ms }
  Stance: guarding
