# consumers/wasm/frost.pack is made of this: oracle pack --overlay dlc/frost --out ../wasm/frost.pack
- { id: grunt, patch: { Health: { points: 15 } } }
- { id: yeti, inherits: grunt, patch: { Skin: { texture: white } } }
