// The chances of a weighted list, as bars.

/** @import { Child } from "../dom.js" */
import { h } from "../dom.js";
import { hue } from "../widgets.js";

/** @param {{ name: string, weight: number, label?: Child, note?: string }[]} entries @param {string} title */
export function chanceBars(entries, title) {
  const total = entries.reduce((sum, { weight }) => sum + weight, 0);
  const bars = entries.map(({ name, weight, label, note }) => {
    const percent = total ? (weight / total) * 100 : 0;
    return h(
      "li",
      {},
      label ?? h("span", {}, name),
      h("span", { class: "track" }, h("span", { style: { width: `${percent}%`, "--color": hue(name) } })),
      h("strong", {}, `${Number(percent.toPrecision(3))}%`),
      h("span", { class: "quiet" }, note),
    );
  });
  return h("ul", { class: "chances", "aria-label": title }, bars);
}
