// Spawn tables, with each entry's chance as a bar.

/** @import { Content, Detail, Route } from "../types.js" */
import { h } from "../dom.js";
import { chanceBars } from "../form/chances.js";
import { at, brief } from "../form/values.js";
import { inspector, values } from "../record/inspector.js";
import { recordList } from "../record/list.js";
import { card, empty, mention, searchBox } from "../widgets.js";

/** @param {Detail} detail */
function chances({ value }) {
  const entries = (at(value, "entries").items ?? []).map((entry) => {
    const [id, weight, min, max] = ["blueprintId", "weight", "min", "max"].map((name) => brief(at(entry, name).value));
    const note = `× ${min === max ? min : `${min}–${max}`}`;
    return { name: id, weight: Number(weight), label: mention("prefabs", id), note };
  });
  return card("Chance of each roll", chanceBars(entries, "Chances"));
}

/** @param {Content} content @param {Route} route */
export async function spawnTables(content, route) {
  if (!content.tables[2].count && !content.tables[2].abstracts)
    return empty("No spawn tables yet", "A spawn table is a page under content/spawn_tables.");
  const { chosen, list } = await recordList(route, { table: "spawn_tables", q: route.params.q }, () => null);
  const detail =
    chosen &&
    (await inspector(content, route, "spawn_tables", chosen, {
      first: async (subject, own) => [chances(own), ...(await values(subject, own))],
    }));
  return h(
    "div",
    { class: "split" },
    h("section", { class: "list" }, h("div", { class: "tools" }, searchBox("Search spawn tables")), list),
    detail,
  );
}
