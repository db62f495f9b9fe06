// A table as a grid, a plot or a graph, with the tools that go with each.

/** @import { Content, Params, Route } from "../types.js" */
/** @import { Child } from "../dom.js" */
import { get, overlay } from "../api.js";
import { h } from "../dom.js";
import { hooks } from "../pending.js";
import { tableGraph } from "../pictures/graph.js";
import { plot } from "../pictures/plot.js";
import { duplicateRecord, newRecord } from "../record/actions.js";
import { deleteRecords } from "../record/delete.js";
import { inspector } from "../record/inspector.js";
import { renameRecord } from "../record/rename.js";
import { amend, amended } from "../route.js";
import { button, counted, searchBox } from "../widgets.js";
import { gridButton } from "./bars.js";
import { chooseColumns, shownColumns } from "./columns.js";
import { fillDown, run, scale } from "./commands.js";
import { waiting } from "./edits.js";
import { openGrid, shownGrid } from "./grid.js";

const LARGE = 10_000;

/** The links between the ways to see a table. The first has no name in the address. @param {Route} route @param {string[]} ways */
export function wayLinks(route, ways) {
  const links = ways.map((way, position) => {
    const isShown = way === (ways.includes(route.params.as) ? route.params.as : ways[0]);
    const href = amended({ as: position ? way : "", from: "" });
    return h("a", { href, "aria-current": isShown, "data-key": `as ${way}` }, way[0].toUpperCase() + way.slice(1));
  });
  return h("nav", { class: "switch", "aria-label": "Show as" }, links);
}

/** @param {Content} content @param {Route} route @param {string} table
 * @param {{ ways: string[], filters?: Params, top?: Child, create?: () => void }} own */
export async function tableView(content, route, table, { ways, filters, top, create }) {
  const schema = await get("columns", { table });
  const columns = shownColumns(table, schema.columns, route);
  const { q, as } = route.params;
  const sort = schema.columns.find(({ key }) => key === route.params.sort)?.key;
  const changed = content.hasOverlay && !!route.params.changed;
  const search = { ...filters, table, q, changed, sort, descending: !!route.params.descending };
  const close = () => [h("a", { class: "button", href: amended({}, "") }, "Close")];
  const pictured = { ...search, columns: columns.map(({ key }) => key).join() };
  const [picture, grid, detail] = await Promise.all([
    as === "plot" ? plot(schema.columns, pictured, route) : as === "graph" ? tableGraph(pictured, route) : null,
    as === "plot" || as === "graph" ? null : openGrid(table, search, columns, route),
    route.id && inspector(content, route, table, route.id, { actions: close }),
  ]);

  /** In a grid, the buttons work on the selected rows, and else on the open record.
   * @param {string} text @param {(ids: string[]) => Promise<unknown>} act @param {boolean} isForMany */
  const recordButton = (text, act, isForMany = false, attributes = {}) => {
    if (!grid) return button(text, () => run(() => act([route.id])), { disabled: !route.id, ...attributes });
    const selected = () => {
      const [{ top, bottom }, { row }] = [grid.selection, grid.place.cursor];
      return grid.rows.range(isForMany ? top : row, isForMany ? bottom : row, []);
    };
    const actOnRows = async () => act((await selected()).map(({ id }) => id));
    return gridButton(grid, text, () => run(actOnRows), { disabled: !grid.rows.total, ...attributes });
  };
  const { count = 0 } = content.tables.find(({ name }) => name === table) ?? {};
  const full = schema.single && count > 0 ? { disabled: true, title: "This table has exactly one record" } : {};
  const onlyChanged = h("input", {
    type: "checkbox",
    checked: changed,
    "data-key": "changed",
    onchange: () => amend({ changed: !changed }),
  });
  const searcher = searchBox(table === "prefabs" ? "Search prefabs" : "Search records");
  // The first search has every cell spelt out. In a large table, that starts before the first letter is typed.
  if (!q && count > LARGE)
    searcher.addEventListener("focus", () => get("grid", { ...pictured, q: "-" }).catch(() => {}));
  const tools = h(
    "div",
    { class: "tools line" },
    wayLinks(route, ways),
    searcher,
    grid && [
      gridButton(grid, "Columns", () => chooseColumns(table, schema.columns, columns)),
      gridButton(grid, "Fill down", () => run(() => fillDown(grid)), { title: "Ctrl+D" }),
      gridButton(grid, "Scale", () => run(() => scale(grid)), {
        title: "Multiply the selected numbers, or add to them",
      }),
    ],
    content.hasOverlay &&
      h("label", { class: "control" }, onlyChanged, `Only what ${overlay || "the overlay"} changes`),
    h(
      "span",
      { class: "actions record-actions" },
      button("New", create ?? (() => run(() => newRecord(table))), { class: "primary", ...full }),
      recordButton("Duplicate", ([id]) => duplicateRecord(table, id), false, full),
      recordButton("Rename", ([id]) => renameRecord(table, id)),
      recordButton("Delete", (ids) => deleteRecords(table, ids), true, { class: "danger", ...full }),
    ),
  );
  const list = h("section", { class: "list" }, top, tools, grid ?? picture);
  return detail ? h("div", { class: "split halves" }, list, detail) : list;
}

hooks.gridNotices = () => {
  const elsewhere = waiting().filter(({ table }) => table !== shownGrid()?.table);
  return elsewhere.map((edits) =>
    h(
      "div",
      { class: "notice bad pending", role: "alert" },
      h("div", {}, h("strong", {}, "Not saved: "), `${counted(edits.cells.size, "cell")} of ${edits.table}`),
      h(
        "div",
        { class: "actions" },
        h("a", { class: "button", href: edits.link }, "Show"),
        button("Discard", () => (edits.discard(), hooks.redraw())),
      ),
    ),
  );
};

// The keyboard goes back to the grid after a dialog, also if a save has drawn the page anew meanwhile.
const refocus = () => document.activeElement?.matches("body, .cell-editor textarea") && shownGrid()?.focus();
document.addEventListener("close", () => setTimeout(refocus), true);
