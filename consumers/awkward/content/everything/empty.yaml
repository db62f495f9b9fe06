number: 2
