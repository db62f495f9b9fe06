tags: [glowing, windy, pinned]
components:
  Health: { max: 3 }
  Lantern: { radius: 1.5 }
  Armour: { layers: [2, 5] }
  Brain: { wits: 7 }
  Belt: { slots: [1, 2, 3, 4], draw: 300ms, fits: wet }
  Outline: 2
