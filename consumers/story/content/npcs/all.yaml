- id: smith
  secrets: [{ id: debt }]
  rumours: [{ id: never, odds: 0 }, { id: seldom, odds: 1 }, { id: often, odds: 3 }, { id: not-at-all }]
  dialogue:
    entry: greet
    byEvent: { rain: bye }
    moods: [{ number: 0, opens: [bye, greet], odds: 0.25 }, { number: 7, odds: 0.75 }]
    nodes:
      - id: greet
        text: Hello
        choices: [{ label: Again, next: greet, mood: 0, note: debt }, { label: Go, next: bye, maybe: bye, mood: 7 }]
      - id: bye
        text: Goodbye
        aside: { entry: bye, nodes: [{ id: bye, text: Psst, choices: [{ next: bye }] }] }
- { id: twin, inherits: smith }
- id: apprentice
  inherits: smith
  dialogue:
    nodes: { $patch: [{ id: bye, text: Bye }] }
