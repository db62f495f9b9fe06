// Checks the generated game's frontmatter. It compiles no bodies and follows no references, in Velite's favour.

import { defineConfig, s } from "velite";

const whole = s.number().int();
const text = s.string();
const components = s.record(s.record(s.union([text, s.number()]))).optional();

const item = s.object({
  ref: text,
  key: whole,
  name: text,
  description: text,
  rarity: s.enum(["common", "uncommon", "rare", "very-rare"]),
  price: whole,
  weight: s.number().optional(),
  stackable: s.boolean(),
  keywords: s.array(text),
  recipe: s.array(s.object({ item: text, amount: whole })),
  bonus: s.object({ attack: whole, defence: whole, speed: s.number() }).optional(),
  requirements: s.record(whole),
});

const creature = s.object({
  ref: text,
  name: text,
  level: whole,
  movement: s.enum(["still", "walk", "fly"]),
  abilities: s.array(s.object({ name: text, description: text, power: whole, hit_chance: s.number(), cost: whole })),
  drops: s.array(s.object({ item: text, chance: s.number(), min: whole, max: whole })),
});

const prefab = s.object({ id: text, inherits: text.optional(), tags: s.array(text).optional(), components, patch: components });

export default defineConfig({
  root: process.env.CONTENT,
  strict: true,
  collections: {
    items: { name: "Item", pattern: "items/**/*.mdx", schema: item },
    creatures: { name: "Creature", pattern: "creatures/**/*.mdx", schema: creature },
    prefabs: { name: "Prefab", pattern: "prefabs/**/*.mdx", schema: prefab },
  },
});
