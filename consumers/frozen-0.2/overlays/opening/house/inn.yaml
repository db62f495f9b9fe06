rent: { $add: 2 }
