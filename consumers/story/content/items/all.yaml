- { id: log, number: 1, level: -2, notes: [wood, wood, old], serial: 18446744073709551615 }
- { id: ore, number: 2, rarity: cursed, cursed: true, weight: 0.1, rival: 1, maker: smith, bonus: { attack: 1 } }
- id: axe
  number: 3
  rarity: epic
  level: 5
  type: tool
  weight: -0.0
  parts: [{ item: log, amount: 2 }, { item: ore, amount: 1 }]
  maker: fire
  stock: { log: 3 }
  bonus: { attack: 1, defence: -4 }
- { id: saw, number: 4, level: 5, type: tool, parts: [{ item: log, amount: 1 }], notes: [old], secret: 8 }
