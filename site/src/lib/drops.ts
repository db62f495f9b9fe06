// What defeating or harvesting something leaves, through its loot table or its harvest.

import { hrefOf, subjectOf, subjects, type Subject } from "./subjects";

export interface Drop {
  subject: Subject;
  chance: number;
  min: number;
  max: number;
  /** Absent for a drop of every season. */
  season?: string | undefined;
}

export function dropsOf({ record }: Subject): Drop[] {
  switch (record?.collection) {
    case "prefabs": {
      const tables = [record.data.components.Loot?.tableId, record.data.data.harvestables];
      return tables.flatMap((table) => (table ? dropsOf(subjectOf(table)) : []));
    }
    case "spawn_tables": {
      const total = record.data.entries.reduce((sum, entry) => sum + entry.weight, 0);
      return record.data.entries.map(({ blueprintId, weight, min, max }) => {
        return { subject: subjectOf(blueprintId), chance: weight / total, min, max };
      });
    }
    case "harvestables": {
      const { harvest, drops, seasonal = {} } = record.data;
      const extras: Drop[] = drops.map(({ id, ...odds }) => ({ subject: subjectOf(id), ...odds }));
      for (const [season, changes] of Object.entries(seasonal)) {
        for (const item of changes?.extraDrops ?? []) extras.push({ subject: subjectOf(item), chance: 1, min: 1, max: 1, season });
      }
      if (!harvest) return extras;
      const [min, max] = [Math.max(0, harvest.baseYield - harvest.yieldVariance), harvest.baseYield + harvest.yieldVariance];
      return [{ subject: subjectOf(harvest.resource), chance: 1, min, max }, ...extras];
    }
    default:
      return [];
  }
}

/** The prefabs that drop it, variants too. An item is dropped where its pickup is. */
export function sourcesOf(target: Subject): Drop[] {
  const prefabs = subjects.filter(({ record }) => record?.collection === "prefabs");
  return prefabs.flatMap((source) =>
    dropsOf(source).flatMap(({ subject: { href, record }, chance, min, max, season }) => {
      const pickup = record?.collection === "prefabs" ? record.data.components.Pickup : undefined;
      const each = href === target.href ? 1 : pickup && hrefOf(pickup.item) === target.href ? pickup.amount : 0;
      return each > 0 ? [{ subject: source, chance, min: min * each, max: max * each, season }] : [];
    }),
  );
}
