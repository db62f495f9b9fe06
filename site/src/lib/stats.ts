// A resolved record, sorted into the panels of its page.

import type { Entry } from "./subjects";
import { label } from "./words";

export type Panel = [heading: string, stats: object];

function panels(record: Entry): [string, object | undefined][] {
  switch (record.collection) {
    case "prefabs": {
      const { components, variantOf, inheritanceMode, attachments, data, poolSize, maxPoolSize, prewarmOnLoad } = record.data;
      const parts = attachments.map((part) => part.attachmentPrefabId);
      return [
        ["Related", { variantOf, mode: inheritanceMode && label(inheritanceMode), parts, harvest: data.harvestables }],
        ...Object.entries<object>(components).map(([name, fields]): Panel => [label(name), fields]),
        ["Pool", { poolSize, maxPoolSize, prewarmOnLoad }],
      ];
    }
    case "items": {
      const { rarity, price, maxStack, weight, inDemand, heal, nourish, light, tool } = record.data;
      return [["In the ledger", { rarity, price, maxStack, weight, inDemand }], ["In the hand", tool], ["When used", { heal, nourish, ...light }]];
    }
    case "harvestables": {
      const { harvest, timing, seasonal = {} } = record.data;
      const seasons = Object.entries<object>(seasonal).map(([season, changes]): Panel => [`In ${season}`, changes]);
      return [["Yield", harvest], ["Seconds", timing], ...seasons];
    }
    case "people":
      return [["Related", { figure: record.data.prefab }]];
    case "quests": {
      const steps = record.data.steps.map(({ id, bring, defeat, count }): Panel => [label(id), { bring, defeat, count }]);
      return [["Related", { after: record.data.after }], ...steps];
    }
    case "settings":
      return [["A new game", record.data]];
    case "tags": {
      const { category, requiredComponents, incompatibleTags } = record.data;
      return [["Rules", { category, requires: requiredComponents, rulesOut: incompatibleTags }]];
    }
    default:
      return [];
  }
}

export function statsOf(record: Entry): Panel[] {
  const isShown = ([, value]: [string, unknown]) => value !== undefined && value !== "" && !(Array.isArray(value) && value.length === 0);
  return panels(record).flatMap(([heading, stats = {}]): Panel[] => {
    const shown = Object.entries(stats).filter(isShown);
    return shown.length > 0 ? [[heading, Object.fromEntries(shown)]] : [];
  });
}
