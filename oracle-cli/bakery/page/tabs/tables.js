// The game's own tables.

/** @import { Content, Route } from "../types.js" */
import { h } from "../dom.js";
import { tableView } from "../grid/view.js";
import { sentence } from "../notices.js";
import { link } from "../route.js";
import { badge, empty, words } from "../widgets.js";

const BUILT_IN = 4;

/** @param {Content} content @param {Route} route */
export async function tables(content, route) {
  const own = content.tables.slice(BUILT_IN);
  if (!own.length)
    return empty("The game has no tables of its own", sentence("add one under `[tables]` in oracle.toml."));
  const { table = own[0].name, as } = route.params;
  const names = own.map(({ name, count }) =>
    h(
      "a",
      { href: link("tables", "", { table: name, as }), "aria-current": name === table },
      words(name),
      badge(count),
    ),
  );
  const top = h("nav", { class: "views tables", "aria-label": "Tables" }, names);
  return tableView(content, route, table, { ways: ["grid", "plot", "graph"], top });
}
