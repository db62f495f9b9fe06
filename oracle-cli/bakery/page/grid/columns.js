// Naming a grid's columns, and choosing which it shows.

/** @import { Column, Route } from "../types.js" */
import { h } from "../dom.js";
import { amended } from "../route.js";
import { button, dialog, words } from "../widgets.js";

/** @type {Column} */
export const ID = { key: "", type: { kind: "text" } };

/** What holds the value and its own name, as in "Health" and "Max". @param {string} key */
export function namesOf(key) {
  const names = (key || "id")
    .replace(/^components\./, "")
    .split(".")
    .map(words);
  return [names.slice(0, -1).join(" › "), names.at(-1) ?? ""];
}

/** @param {string} key */
export function labelOf(key) {
  return namesOf(key).filter(Boolean).join(" › ");
}

/** Those in the address, or else those that were last chosen in this browser, or else the usual ones.
 * @param {string} table @param {Column[]} all @param {Route} route */
export function shownColumns(table, all, { params }) {
  const keys = (params.columns ?? localStorage.getItem(`columns ${table}`) ?? "").split(",");
  const chosen = all.filter(({ key }) => keys.includes(key));
  return chosen.length ? chosen : all.filter(({ usual }) => usual);
}

/** @param {string} table @param {Column[]} all @param {Column[]} shown */
export function chooseColumns(table, all, shown) {
  const boxes = all.map((column) => {
    const box = h("input", { type: "checkbox", checked: shown.includes(column), "aria-label": labelOf(column.key) });
    return { column, box, label: h("label", { title: column.doc }, box, namesOf(column.key)[1]) };
  });
  const groups = [...Map.groupBy(boxes, ({ column }) => namesOf(column.key)[0])].map(([name, own]) =>
    h(
      "fieldset",
      {},
      name && h("legend", {}, name),
      own.map(({ label }) => label),
    ),
  );
  const filter = h("input", { type: "search", placeholder: "Find a column", "aria-label": "Find a column" });
  filter.addEventListener("input", () => {
    const wanted = filter.value.toLowerCase().split(/[\s.]+/);
    for (const { column, label } of boxes)
      label.hidden = !wanted.every((word) => `${column.key} ${labelOf(column.key)}`.toLowerCase().includes(word));
  });
  /** @param {(column: Column, isFound: boolean, isTicked: boolean) => boolean | undefined} isWanted */
  const tick = (isWanted) => {
    for (const { column, box, label } of boxes) box.checked = !!isWanted(column, !label.hidden, box.checked);
  };
  const tools = h(
    "div",
    { class: "column-tools" },
    filter,
    button("All", () => tick((_, isFound, isTicked) => isFound || isTicked)),
    button("None", () => tick((_, isFound, isTicked) => !isFound && isTicked)),
    button("The usual", () => tick(({ usual }) => usual)),
  );
  dialog("Columns", "Show", [tools, h("div", { class: "column-choices" }, groups)], async () => {
    const isUsual = boxes.every(({ column, box }) => box.checked === !!column.usual);
    const columns = boxes.flatMap(({ column, box }) => (box.checked ? column.key : [])).join();
    // The usual ones are not remembered by name, so that a field which is added to the schema shows up.
    localStorage.setItem(`columns ${table}`, isUsual ? "" : columns);
    location.hash = amended({ columns });
    return true;
  });
}
