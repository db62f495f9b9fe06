{ amount: 4, seconds: 2.5 }
