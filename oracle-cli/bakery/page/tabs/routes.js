// The routes, and the asset files that their scan finds.

/** @import { Content } from "../types.js" */
import { get } from "../api.js";
import { h } from "../dom.js";
import { form } from "../form/form.js";
import { subjectOf } from "../form/values.js";
import { sentence } from "../notices.js";
import { link } from "../route.js";
import { save } from "../store.js";
import { badge, button, card, counted, heading, lookUp, pane, words } from "../widgets.js";

const MOST_FILES = 200;

/** @param {Content} content */
export async function routes(content) {
  const scan = await get("scan");
  const found = scan?.unregistered ?? [];
  /** @param {typeof found} assets */
  const register = (assets) =>
    save(
      `Register ${assets.length > 1 ? counted(assets.length, "asset") : assets[0].path}`,
      assets.map(({ id, values }) => ({ op: "create", table: "prefabs", id, values })),
    );
  const tiles = content.routes.map(({ category, folder }) => {
    const count = (/** @type {string[]} */ files) =>
      files.filter((file) => !folder || file.startsWith(`${folder}/`)).length;
    const [fresh, missing] = [count(found.map(({ path }) => path)), count(scan?.missing ?? [])];
    return h(
      "a",
      { class: "card tile", href: link("prefabs", "", { category }) },
      h("strong", {}, words(category ?? "?"), badge(lookUp(content.categories, category ?? "") ?? 0)),
      h("span", { class: "quiet mono" }, folder),
      scan &&
        h(
          "span",
          {},
          `${count(scan.registered)} registered`,
          fresh > 0 && ` · ${fresh} new`,
          missing > 0 && ` · ${missing} missing`,
        ),
    );
  });
  /** @param {string} path @param {string} kind @param {string} state @param {Node} action */
  const file = (path, kind, state, action) =>
    h("li", {}, h("span", { class: `badge ${kind}` }, state), h("span", { class: "mono grow" }, path), action);
  const owner = (/** @type {string} */ q) => h("a", { href: link("prefabs", "", { q }) }, "Show prefab");
  const files = scan && [
    ...found.slice(0, MOST_FILES).map((asset) =>
      file(
        asset.path,
        "info",
        "new",
        button("Register", () => register([asset]), { class: "primary", "aria-label": `Register ${asset.path}` }),
      ),
    ),
    ...scan.missing.slice(0, MOST_FILES).map((path) => file(path, "error", "missing", owner(path))),
    ...scan.registered.slice(0, MOST_FILES).map((path) => file(path, "good", "registered", owner(path))),
  ];
  const unlisted = scan && files ? found.length + scan.missing.length + scan.registered.length - files.length : 0;
  const without = scan
    ? "there are no asset files under the routes."
    : "set `assets` in oracle.toml, and the files under each route are listed here.";
  return pane(
    "routes",
    h(
      "div",
      { class: "sheet" },
      heading("Routes", "Where each category keeps its assets, and which of them have a prefab."),
      h("div", { class: "tiles" }, tiles),
      card(
        "Route scan",
        found.length > 1 &&
          button(`Register all ${counted(found.length, "new asset")}`, () => register(found), { class: "primary" }),
        files?.length
          ? h("ul", { class: "files", "data-scroll": "files" }, files)
          : h("p", { class: "quiet" }, sentence(without)),
        unlisted > 0 && h("p", { class: "quiet" }, `and ${unlisted} more`),
      ),
      card(
        "Registry",
        form(subjectOf(content), content.registryMessage, content.registry, [
          "registryId",
          "displayName",
          "basePath",
          "routes",
          "labelGroups",
        ]),
      ),
    ),
  );
}
