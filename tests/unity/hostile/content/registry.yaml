layers:
  physics: { "top \"most\"": 31 }
  rendering: { all: 4294967295 }
  collisionPresets: { self: [[31, 31]] }
