title: Pilgrim
toasts: [Cheers]
moods: { tired: Yawn }
orders: [bread, barley]
purse: 5
gifts: [{ good: bread, chance: 3 }, { good: ale, chance: 1 }]
talk:
  start: greet
  lines:
    - { id: greet, text: "Hello, {host}.", next: ask }
    - { id: ask, text: "A bed?" }
i18n:
  de:
    title: Pilger
    toasts: [Prost]
    moods: { tired: Gähn }
    talk: { lines: { greet: { text: "Hallo, {host}." } } }
