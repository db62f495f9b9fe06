# stored/patch.pack was made of this folder.
- item: { ref: halberd, cost: 32, notes: { cursed: false } }
- item: { ref: pike, inherits: weapon, number: 70, name: Pike, recipe: [{ item: halberd, amount: 1 }] }
