// Spawn tables, with each entry's chance as a bar.

/** @import { Content, Detail, Route, Values } from "../types.js" */
import { h } from "../dom.js";
import { chanceBars } from "../form/chances.js";
import { withChoices } from "../form/controls.js";
import { at, brief } from "../form/values.js";
import { recordActions } from "../record/actions.js";
import { inspector, values } from "../record/inspector.js";
import { recordList } from "../record/list.js";
import { link } from "../route.js";
import { save } from "../store.js";
import { button, card, dialog, empty, labelled, mention, searchBox } from "../widgets.js";

/** @param {Detail} detail */
function chances({ value }) {
  const entries = (at(value, "entries").items ?? []).map((entry) => {
    const [id, weight, min, max] = ["blueprintId", "weight", "min", "max"].map((name) => brief(at(entry, name).value));
    const note = `× ${min === max ? min : `${min}–${max}`}`;
    return { name: id, weight: Number(weight), label: mention("prefabs", id), note };
  });
  return card("Chance of each roll", chanceBars(entries, "Chances"));
}

/** A spawn table is never empty, so it starts with one entry. */
function newSpawnTable() {
  const [id, first] = [0, 1].map(() => h("input", { type: "text", required: true }));
  const name = h("input", { type: "text" });
  const body = [
    labelled("Id", id),
    labelled("Display name", name),
    labelled("First prefab", withChoices(first, { kind: "ref", tables: ["prefabs"] })),
  ];
  dialog("New spawn table", "Create", body, async () => {
    const own = id.value.trim();
    /** @type {Values} */
    const values = [
      ["displayName", name.value],
      ["entries", [{ blueprintId: first.value.trim() }]],
    ];
    const isSaved = await save(`Create ${own}`, [
      { op: "create", table: "spawn_tables", id: own, values: values.filter(([, value]) => value) },
    ]);
    if (isSaved) location.hash = link("spawn-tables", own);
    return isSaved;
  });
}

/** @param {Content} content @param {Route} route */
export async function spawnTables(content, route) {
  const create = button("New", newSpawnTable, { class: "primary", "aria-label": "New spawn table" });
  if (!content.tables[2].count && !content.tables[2].abstracts)
    return empty("No spawn tables yet", "A spawn table is a page under content/spawn_tables.", create);
  const { chosen, list } = await recordList(route, { table: "spawn_tables", q: route.params.q }, () => null);
  const detail =
    chosen &&
    (await inspector(content, route, "spawn_tables", chosen, {
      first: async (subject, own) => [chances(own), ...(await values(subject, own))],
      actions: (_, own) => recordActions(own),
    }));
  return h(
    "div",
    { class: "split" },
    h("section", { class: "list" }, h("div", { class: "tools" }, searchBox("Search spawn tables"), create), list),
    detail,
  );
}
