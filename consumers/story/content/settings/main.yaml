lives: 3
