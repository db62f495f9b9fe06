rent: 10
lease: 2d
fame: [10, 30]
tips: [{ coins: 1, chance: 2 }, { coins: 5, chance: 1 }]
usualTip: 5
