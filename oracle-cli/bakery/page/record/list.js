// A searchable list of one table's records, a page at a time.

/** @import { Params, Route, Row } from "../types.js" */
/** @import { Child } from "../dom.js" */
import { get } from "../api.js";
import { h } from "../dom.js";
import { amended } from "../route.js";
import { empty, pane } from "../widgets.js";

export const PAGE = 100;

/** @param {Route} route */
export function offset({ params }) {
  return Math.max(0, Math.floor(Number(params.from)) || 0);
}

/** @param {Route} route @param {number} total */
export function pager(route, total) {
  const from = offset(route);
  /** @param {string} text @param {number} to */
  const step = (text, to) => h("a", { href: amended({ from: Math.max(0, to) || "" }), "data-key": text }, text);
  const range = `${Math.min(from + 1, total)}–${Math.min(from + PAGE, total)} of ${total.toLocaleString("en")}`;
  return (
    (total > PAGE || from > 0) &&
    h(
      "footer",
      { class: "pager" },
      from > 0 && step("Previous", from - PAGE),
      h("span", {}, range),
      from + PAGE < total && step("Next", from + PAGE),
    )
  );
}

/** The list, and the record to show beside it: the one in the address, or else the first.
 * @param {Route} route @param {Params} search @param {(row: Row) => Child} aside */
export async function recordList(route, search, aside) {
  const { total, abstracts, rows } = await get("list", { ...search, offset: offset(route), limit: PAGE });
  const chosen = route.id || rows[0]?.id;
  const links = rows.map((row) =>
    h(
      "a",
      {
        class: row.variant ? "item variant" : "item",
        href: amended({}, row.id),
        "data-row": true,
        "data-key": `row ${row.id}`,
        "aria-current": row.id === chosen,
      },
      h(
        "span",
        {},
        h("span", { class: "title" }, row.title),
        row.title !== row.id && h("span", { class: "quiet mono" }, row.id),
      ),
      row.abstract ? h("span", { class: "badge" }, "abstract") : aside(row),
    ),
  );
  const body = links.length ? h("nav", { "aria-label": "Records" }, links) : empty("Nothing found");
  return { total, abstracts, chosen, list: [pane(`list ${route.tab} ${offset(route)}`, body), pager(route, total)] };
}
