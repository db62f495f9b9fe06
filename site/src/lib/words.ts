// The content's names and numbers, as a reader would say them.

const ENUM_PREFIX = /^(RARITY|TOOL|SEASON|POOL_CATEGORY|[A-Z]+_TYPE)_/;

/** `maxStack`, `level_01` and `RARITY_RARE` are "Max stack", "Level 01" and "Rare". */
export function label(name: string): string {
  const words = name.replace(ENUM_PREFIX, "").replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_]/g, " ").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function scalar(value: unknown): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return ENUM_PREFIX.test(String(value)) ? label(String(value)) : String(value);
}

/** One decimal, or as many as it takes to tell a rare drop from none and a likely one from a sure one. */
export function percent(chance: number): string {
  const margin = 100 * Math.min(chance, 1 - chance);
  const decimals = margin > 0 && margin < 1 ? 1 - Math.floor(Math.log10(margin)) : 1;
  return chance.toLocaleString("en", { style: "percent", maximumFractionDigits: Math.min(decimals, 20) });
}

export function span(min: number, max: number): string {
  return min === max ? String(min) : `${min}–${max}`;
}

export function firstSentence(paragraph: string): string {
  const text = paragraph.replace(/\s+/g, " ").trim();
  return /^.*?[.!?](?= |$)/.exec(text)?.[0] ?? text;
}
