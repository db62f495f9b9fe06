// Prefabs by category, with search and the inspector.

/** @import { Content, Counts, Route, Row } from "../types.js" */
import { h } from "../dom.js";
import { tableView, wayLinks } from "../grid/view.js";
import { recordActions } from "../record/actions.js";
import { inspector } from "../record/inspector.js";
import { recordList } from "../record/list.js";
import { amend, amended, link } from "../route.js";
import {
  badge,
  button,
  counted,
  countedApart,
  dot,
  empty,
  lookUp,
  pane,
  searchBox,
  select,
  words,
} from "../widgets.js";
import { bulkEdit, newPrefab } from "./prefab-dialogs.js";

const WAYS = ["list", "grid", "plot", "graph"];

/** Those with a route first, even if they have no prefab yet. @param {Content} content */
export function categoriesOf(content) {
  const routed = content.routes.flatMap(({ category }) => category ?? []);
  return [...new Set([...routed, ...Object.keys(content.categories)])].map((name) => [
    name,
    name === "-" ? "No category" : words(name),
  ]);
}

/** @param {Content} content @param {Route} route */
function sidebar(content, { params }) {
  /** @param {string} category @param {string} title @param {number} count */
  const entry = (category, title, count) => {
    const folders = content.routes.filter((route) => route.category === category).map(({ folder }) => folder);
    return h(
      "a",
      {
        class: "item",
        href: amended({ category, from: "" }, ""),
        "aria-current": category === (params.category ?? ""),
        "data-key": `category ${category}`,
      },
      h("span", {}, h("span", { class: "title" }, title), h("span", { class: "quiet" }, folders.join(", "))),
      badge(count),
    );
  };
  /** @param {string} name @param {Counts} counts */
  const filter = (name, counts) => {
    const options = Object.entries(counts).map(([value, count]) => [value, `${value} (${count})`]);
    return select(
      `Filter by ${name}`,
      [["", `Any ${name}`], ...options],
      params[name] ?? "",
      (value) => (location.hash = amended({ [name]: value, from: "" }, "")),
    );
  };
  const isFiltered = params.q || params.tag || params.label || params.component;
  return pane(
    "categories",
    h("h2", {}, "Categories"),
    h(
      "nav",
      { "aria-label": "Categories" },
      entry("", "All prefabs", content.tables[0].count),
      categoriesOf(content).map(([name, title]) => entry(name, title, lookUp(content.categories, name) ?? 0)),
    ),
    h("h2", {}, "Filters"),
    h(
      "div",
      { class: "stack" },
      filter("tag", content.tags),
      filter("label", content.labels),
      filter("component", content.components),
      isFiltered && button("Clear filters", () => amend({ q: "", tag: "", label: "", component: "", from: "" })),
      !!content.unregistered &&
        h("a", { href: link("routes") }, `${counted(content.unregistered, "asset")} to register`),
    ),
  );
}

/** @param {Content} content @param {Route} route */
export async function prefabs(content, route) {
  const { q, category, tag, label, component } = route.params;
  if (WAYS.indexOf(route.params.as) > 0) {
    const own = { ways: WAYS, filters: { category, tag, label, component }, create: () => newPrefab(content) };
    const view = await tableView(content, route, "prefabs", own);
    return h("div", { class: "split narrow" }, h("aside", {}, sidebar(content, route)), view);
  }
  const search = { table: "prefabs", q, category, tag, label, component };
  const dots = (/** @type {Row} */ { cells }) => {
    const tags = Array.isArray(cells.tags) ? cells.tags.map(String) : [];
    return h(
      "span",
      { class: "dots", title: tags.join(", ") },
      tags.slice(0, 5).map((one) => dot(lookUp(content.tagColors, one) ?? "")),
    );
  };
  const { total, abstracts, chosen, list } = await recordList(route, search, dots);
  const create = () => button("New", () => newPrefab(content), { class: "primary", "aria-label": "New prefab" });
  const tools = h(
    "div",
    { class: "tools" },
    wayLinks(route, WAYS),
    searchBox("Search prefabs"),
    h("span", { class: "quiet grow" }, countedApart(total, abstracts, "prefab")),
    button("Bulk edit", () => bulkEdit(search), { disabled: total === abstracts }),
    create(),
  );
  const detail = chosen
    ? await inspector(content, route, "prefabs", chosen, {
        actions: (_, own) => [button("New child", () => newPrefab(content, own.id)), ...recordActions(own)],
      })
    : content.tables[0].count + content.tables[0].abstracts
      ? empty("No prefab matches", "Try fewer words, or clear the filters.")
      : empty("No prefabs yet", "A prefab is a page under content/prefabs.", create());
  return h(
    "div",
    { class: "split three" },
    h("aside", {}, sidebar(content, route)),
    h("section", { class: "list" }, tools, list),
    detail,
  );
}
