// The other way along every reference.

import type { Link } from "../oracle/support";
import { hrefOf, isLink, parentsOf, subjects, type Subject } from "./subjects";

/** By the table and the keys that hold the reference. */
const HEADINGS: Record<string, string> = {
  "items.recipe.item": "Used to craft",
  "harvestables.harvest.resource": "Harvests",
  "harvestables.drops.id": "Harvests",
  "harvestables.seasonal": "Harvests",
  "spawn_tables.entries": "Loot tables",
  "prefabs.components.Loot": "Rolled on the defeat of",
  "prefabs.components.Pickup": "Picked up as",
  "prefabs.components.Inventory": "Carried by",
  "prefabs.attachments": "Part of",
  "prefabs.variantOf": "Variants",
  "prefabs.data": "Gathered from",
  "prefabs.tags": "Tagged",
  "tags.incompatibleTags": "Ruled out by",
  "quests.after": "Leads to",
  "quests.steps": "Wanted for",
  "quests.rewards": "Reward for",
  "people.dialogue": "Given by",
  "maps.placements": "Found on",
};

function* linksIn(value: unknown, path: string): Generator<[string, Link<string>]> {
  if (isLink(value)) {
    yield [path, value];
  } else if (typeof value === "object" && value !== null) {
    for (const [key, inner] of Object.entries(value)) yield* linksIn(inner, Array.isArray(value) ? path : `${path}.${key}`);
  }
}

const incoming = new Map<string, Map<string, Set<Subject>>>();

function add(target: Link<string>, heading: string, source: Subject): void {
  const groups = incoming.get(hrefOf(target)) ?? new Map<string, Set<Subject>>();
  incoming.set(hrefOf(target), groups.set(heading, (groups.get(heading) ?? new Set<Subject>()).add(source)));
}

for (const source of subjects) {
  for (const [path, target] of linksIn(source.record?.data, source.collection)) {
    add(target, Object.entries(HEADINGS).find(([start]) => path.startsWith(start))?.[1] ?? "Mentioned by", source);
  }
  for (const parent of parentsOf(source)) add(parent, "Inherited by", source);
}

export function backlinksOf(subject: Subject): [heading: string, sources: Subject[]][] {
  return [...(incoming.get(subject.href) ?? [])].map(([heading, sources]) => [heading, [...sources]]);
}
