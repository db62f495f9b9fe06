# Pages that the compiler, the JSON Schemas and the Zod schemas must all judge alike.
# Each is laid over its table's `base`.

items:
  base: { ref: probe, number: 100, name: Probe }
  right:
    camelCase: { maxStack: 99 }
    proto name: { max_stack: 1 }
    folded name: { MAX-STACK: 2 }
    quoted number: { maxStack: "12" }
    number as text: { spell: 1984 }
    word as bool: { stackable: "On" }
    short enum: { slot: main_hand }
    full enum: { slot: SLOT_MAIN_HAND }
    enum by number: { slot: 7 }
    configured enum: { slot: 2h }
    null is absent: { weight: null, slot: null, parts: null }
    one for a list: { parts: { item: tack } }
    page keys: { title: Probe, template: splash, sidebar: { hidden: true } }
    ignored keys: { model: [1, 2], about: { text: Hi, faq: [{ q: Why }] } }
    renamed keys: { limit: 3, about: Hi }
    one arm: { heal: 1, spell: null }
    inherits: { inherits: [weapon] }
    abstract: { abstract: true, name: null }
    blanks: { weight: "", slot: "", stackable: " ", added: "", cooldown: "", levels: { mining: "" } }
    blank arm: { heal: "", spell: fire }
    no seconds: { added: "2031-03-04 7:05 -5" }
    number operators: { levels: { mining: { $add: 1 } }, maxStack: { $mul: 1.5, $add: "2" } }
    list operators: { parts: { $add: [{ item: tack }] } }
    operators as data: { extra: { $add: [1] }, levels: { $mul: 2 } }
    bare arms: { uses: [cleanse, { cleanse: null }, { mend: 1 }] }
    names of JavaScript: { object: { constructor: a, toString: b, quoted: c } }
  wrong:
    unknown key: { wieght: 1 }
    unknown inner key: { parts: [{ item: tack, spares: [{ item: tack, amuont: 1 }] }] }
    unknown key beside an ignored one: { about: { facts: 1 } }
    text for a number: { weight: heavy }
    text for a renamed number: { limit: lots }
    text under a proto name: { max_stack: lots }
    fraction: { maxStack: 1.5 }
    list for text: { spell: [a] }
    mapping for a bool: { stackable: {} }
    wrong map value: { levels: { mining: high } }
    list for a Struct: { extra: [1] }
    no time: { added: yesterday }
    no unit: { cooldown: 5 }
    unknown enum: { slot: off_hand }
    enum by suffix: { slot: hand }
    unknown enum number: { slot: 2 }
    above max: { maxStack: 100 }
    below min: { max_stack: 0 }
    quoted above max: { maxStack: "100" }
    quoted below min: { maxStack: "0" }
    negative float: { weight: -0.5 }
    past the type: { limit: 4294967296 }
    unknown operator: { weight: { $add: 1, $div: 2 } }
    text for an operand: { weight: { $mul: lots } }
    list operator on a number: { weight: { $remove: 1 } }
    wrong element in an operator: { parts: { $add: [{ item: tack, amuont: 1 }] } }
    bare arm that has a value: { uses: [mend] }
    two arms: { heal: 1, spell: fire }

quests:
  base: { title: Probe }
  right:
    record: { quest: { name: Probe, rewardKey: 8 } }
    keys outside: { quest: {}, anything: { at: all } }
  wrong:
    unknown key: { quest: { nmae: Probe } }
    page key inside: { quest: { sidebar: {} } }
    text for a key: { quest: { rewardKey: sword } }

prefabs:
  base: { id: probe }
  right:
    components: { components: { Health: { max: 2 }, marker: null, Speed: 1, Size: [1, 2] } }
    enum with data: { inherits: crown, patch: { Moves: { gait: { Hop: 1 } } } }
    synonyms: { basePrefabId: slime, additionalTags: [hostile], remove: [Speed] }
    layers: { layerSettings: { physicsLayer: 31, renderingLayerMask: 3 } }
    vectors: { attachments: [{ attachmentPrefabId: crown, localScale: { x: 2 }, localPosition: [1, 2, 3] }] }
    axes: { components: { Bolt: { offset: { y: 2 } } } }
    standard types: { components: { Bolt: { offset: [1, 2], immune: [ice], lifetime: 2m, damage: [2, 6], count: 1 } } }
    map and tuple: { components: { Bolt: { resist: { ice: 3 }, grip: [1, true], damage: { start: 1, end: 2 } } } }
    enum component: { components: { Stance: guarding } }
  wrong:
    unknown axis: { components: { Bolt: { offset: { z: 2 } } } }
    skipped field: { components: { Bolt: { age: 1 } } }
    unknown flag: { components: { Bolt: { immune: [mud] } } }
    duration with no unit: { components: { Bolt: { lifetime: 5 } } }
    range past max: { components: { Bolt: { damage: [1, 101] } } }
    unknown map key: { components: { Bolt: { resist: { mud: 1 } } } }
    zero where none may be: { components: { Bolt: { count: 0 } } }
    unknown variant: { components: { Stance: asleep } }
    unknown component: { components: { Helth: {} } }
    unknown field: { components: { Health: { maximum: 2 } } }
    field below min: { patch: { Health: { max: 0 } } }
    field in a variant: { variants: [{ variantId: 1, patch: { Health: { max: many } } }] }
    short tuple: { components: { Size: [1] } }
    past a byte: { components: { Size: [1, 256] } }
    short array: { inherits: crown, patch: { Moves: { tint: [1, 2] } } }
    unknown arm: { inherits: crown, patch: { Moves: { gait: swim } } }
    two arms: { inherits: crown, patch: { Moves: { gait: { Still: null, Hop: 1 } } } }
    layer: { layerSettings: { physicsLayer: 32 } }
    chance: { attachments: [{ attachmentPrefabId: crown, spawnChance: 2 }] }
    mode: { variants: [{ variantId: 1, inheritanceMode: Partial }] }

tags:
  base: { tagName: probe }
  right:
    colour: { editorColor: "#4CAF50", requiredComponents: UnityEngine.Health }
  wrong:
    colour: { editorColor: green }
    category: { category: edible }

spawn_tables:
  base: { id: probe }
  right:
    entries: { entries: [{ prefab: slime, weight: 2 }] }
  wrong:
    negative weight: { entries: [{ blueprintId: slime, weight: -1 }] }
