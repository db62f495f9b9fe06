// The game's own tables, as grids that sort.

/** @import { Content, Route } from "../types.js" */
import { get } from "../api.js";
import { h } from "../dom.js";
import { brief } from "../form/values.js";
import { sentence } from "../notices.js";
import { inspector } from "../record/inspector.js";
import { offset, PAGE, pager } from "../record/list.js";
import { amended, link } from "../route.js";
import { badge, empty, pane, searchBox, words } from "../widgets.js";

const BUILT_IN = 4;

/** @param {Content} content @param {Route} route */
export async function tables(content, route) {
  const own = content.tables.slice(BUILT_IN);
  if (!own.length)
    return empty("The game has no tables of its own", sentence("add one under `[tables]` in oracle.toml."));
  const { table = own[0].name, q, sort = "" } = route.params;
  const descending = !!route.params.descending;
  const { total, rows } = await get("list", { table, q, sort, descending, offset: offset(route), limit: PAGE });
  const fields = content.messages[content.tables.find(({ name }) => name === table)?.message ?? 0].fields.filter(
    ({ name }) => name !== "id",
  );
  const head = [{ name: "", doc: "" }, ...fields].map(({ name, doc }) =>
    h(
      "th",
      { scope: "col", title: doc, "aria-sort": name === sort ? (descending ? "descending" : "ascending") : null },
      h(
        "a",
        {
          href: amended({ table, sort: name, descending: name === sort && !descending, from: "" }),
          "data-key": `sort ${name}`,
        },
        words(name || "id"),
      ),
    ),
  );
  const body = rows.map(({ id, cells, abstract }) =>
    h(
      "tr",
      { class: id === route.id ? "chosen" : "" },
      h(
        "th",
        { scope: "row" },
        h(
          "a",
          { href: amended({ table }, id), "data-row": true, "data-key": `row ${id}`, "aria-current": id === route.id },
          id,
        ),
        abstract && h("span", { class: "badge" }, "abstract"),
      ),
      fields.map(({ name, type }) =>
        h(
          "td",
          { class: type.kind === "number" ? "number" : "" },
          type.kind === "bool" ? cells[name] === true && "✓" : brief(cells[name]),
        ),
      ),
    ),
  );
  const names = own.map(({ name, count }) =>
    h("a", { href: link("tables", "", { table: name }), "aria-current": name === table }, words(name), badge(count)),
  );
  const grid = h(
    "section",
    { class: "list" },
    h(
      "div",
      { class: "tools line" },
      h("nav", { class: "views grow", "aria-label": "Tables" }, names),
      searchBox("Search records"),
    ),
    pane(
      `grid ${table} ${offset(route)}`,
      rows.length
        ? h("table", { class: "grid", "aria-label": table }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body))
        : empty("Nothing found"),
    ),
    pager(route, total),
  );
  const close = () => [h("a", { class: "button", href: amended({}, "") }, "Close")];
  return route.id
    ? h("div", { class: "split halves" }, grid, await inspector(content, route, table, route.id, { actions: close }))
    : grid;
}
