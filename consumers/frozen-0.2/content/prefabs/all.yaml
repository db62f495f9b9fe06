- id: stove
  displayName: Stove
  pooled: true
  i18n: { de: { displayName: Ofen, components: { Sign: { text: Heiß } } } }
  components:
    Door: { locked: { code: 7 } }
    Sign: { text: Hot, note: Mind it }
    Hearth:
      burns: 1m 30s
      heat: [2, 6]
      hours: { start: 6, end: 22 }
      logs: 3
      vent: [4, true, north]
      stock: { oak: 2 }
      soot: { flue: 1 }
      spare: 9
      pots: [1, 2]
      maker: Tam
      effect: { heal: 2 }
      offset: { x: 1, y: 2 }
      pegs: [[3, 4]]
      fuels: [peat, coal]
      bakes: bread
      once: ale
    Menu:
      dishes: [{ name: soup, odds: 1, then: pie }, { name: pie, odds: 2 }]
      tables: [3, 1]
      sizes: [1, 2]
- id: stool
