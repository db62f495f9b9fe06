components:
  Defence:
    resist: { ice: 3, fire: -1 }
    drops: { bolt: 2 }
    notes: { lore: old }
    wards: [ice]
    pause: [1s, 1m]
    grip: [3, true]
    limbs: 4
    core: { name: hum }
    aim: [1, 0]
  Motion: { orbit: { radius: 2, centre: [1, 1] } }
  Stance: null
