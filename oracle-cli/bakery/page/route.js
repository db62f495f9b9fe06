// The address holds all that is shown, so that any view can be shared as a link.

/** @import { Params, Route } from "./types.js" */
import { query } from "./api.js";

/** @type {Record<string, string>} */
const TAB_OF_TABLE = { prefabs: "prefabs", tags: "tags", spawn_tables: "spawn-tables", maps: "maps", "": "routes" };

/** @returns {Route} */
export function current() {
  const [, tab, id, search] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  const decoded = new URLSearchParams(`id=${id.replaceAll("+", "%2B").replaceAll("&", "%26")}`).get("id") ?? "";
  return { tab: tab || "prefabs", id: decoded, params: Object.fromEntries(new URLSearchParams(search)) };
}

/** @param {string} tab @param {Params} params */
export function link(tab, id = "", params = {}) {
  return `#/${tab}${id && `/${encodeURIComponent(id)}`}${query(params)}`;
}

/** This view with some parameters changed. @param {Params} params */
export function amended(params, id = current().id) {
  return link(current().tab, id, { ...current().params, ...params });
}

/** @param {string} table @param {string} id */
export function recordLink(table, id) {
  return Object.hasOwn(TAB_OF_TABLE, table) ? link(TAB_OF_TABLE[table], id) : link("tables", id, { table });
}

/** Changes the view without a step in the browser's history. @param {Params} params */
export function amend(params) {
  location.replace(amended(params));
}
