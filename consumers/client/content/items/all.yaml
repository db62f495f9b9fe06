- id: lamp
  name: Public Lamp
  tooltip: Shown to players
  secretNote: secret note
  # As eight little-endian bytes, this spells "!secret!".
  secretSeed: 0x2174657263657321
  secretDrops: { secret key: { odds: rigged } }
  offers: [{ price: 30, secretFloor: secret floor }]
  secretEvent: secret event
  level: 0
- id: rope
  name: Public Rope
  vendor: Chandler
