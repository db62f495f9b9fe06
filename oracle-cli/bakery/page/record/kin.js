// A record among others: its inheritance tree, its variants, and what refers to it.

/** @import { Detail, Kin, Subject } from "../types.js" */
import { h } from "../dom.js";
import { textBox } from "../form/controls.js";
import { row } from "../form/form.js";
import { leaves } from "../form/values.js";
import { edit } from "../store.js";
import { card, counted, empty, mention, words } from "../widgets.js";

/** @param {Subject} subject @param {Detail} detail */
export function inheritance(subject, { table, id, ancestry, heirs, heirCount, value }) {
  /** @param {Kin} kin @param {HTMLElement[]} below */
  const node = (kin, below) =>
    h(
      "li",
      {},
      h(
        "span",
        { class: kin.id === id ? "node self" : "node" },
        mention(table, kin.id, kin.title),
        kin.title !== kin.id && h("span", { class: "quiet mono" }, kin.id),
        kin.abstract && h("span", { class: "badge" }, "abstract"),
      ),
      below.length > 0 && h("ul", {}, below),
    );
  // In a diamond a record is reached twice, and only the first time shows what is below it.
  const drawn = new Set();
  /** @param {Kin} kin @returns {HTMLElement} */
  const branch = (kin) => {
    if (drawn.has(kin.id)) return node(kin, []);
    drawn.add(kin.id);
    return node(
      kin,
      kin.id === id
        ? heirs.map((heir) => node(heir, []))
        : ancestry.filter(({ parents }) => parents.includes(kin.id)).map(branch),
    );
  };
  const roots = ancestry.filter(({ parents }) => !ancestry.some((one) => parents.includes(one.id)));
  const setParents = (/** @type {string} */ text) => {
    const parents = text
      .split(",")
      .map((one) => one.trim())
      .filter(Boolean);
    return edit(subject, ["inherits"], parents.length ? { set: parents.length > 1 ? parents : parents[0] } : "revert");
  };
  const target = { subject, path: ["inherits"] };
  const canChange = subject.editable && !(table === "prefabs" && value.fields?.inheritanceMode);
  return card(
    "Inheritance",
    h("ul", { class: "tree" }, (roots.length ? roots : [ancestry[0]]).map(branch)),
    heirCount > heirs.length && h("p", { class: "quiet" }, `and ${counted(heirCount - heirs.length, "more heir")}`),
    canChange &&
      row(
        target,
        { name: "inherits", type: { kind: "text" } },
        textBox(
          { label: "inherits", target },
          ancestry[0].parents.join(", "),
          setParents,
          "Ids, with commas; a later one wins",
        ),
      ),
  );
}

/** The values in which the variants differ, with those that are not the first's marked. @param {Detail} detail */
export function variants({ variants }) {
  if (!variants.length) return empty("No variants", "Prefabs that share a type are compared here, side by side.");
  const columns = variants.map(({ value }) => new Map(leaves(value)));
  const paths = [...new Set(columns.flatMap((column) => [...column.keys()]))].sort();
  const cells = (/** @type {string} */ path) => columns.map((column) => column.get(path) || "—");
  const rows = paths
    .filter(
      (path) =>
        new Set(cells(path)).size > 1 &&
        !/^(displayName|description|addressableKey|type|typeId|preservation\..*)$/.test(path),
    )
    .map((path) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, path.replace(/^components\./, "")),
        cells(path).map((text, _, [first]) => h("td", { class: text === first ? "" : "differs", title: text }, text)),
      ),
    );
  const head = h(
    "tr",
    {},
    h("td"),
    variants.map(({ id, title }) => h("th", { scope: "col" }, mention("prefabs", id, title))),
  );
  return card(
    "Where the variants differ",
    h(
      "div",
      { class: "wide" },
      h("table", { class: "grid", "aria-label": "Variants" }, h("thead", {}, head), h("tbody", {}, rows)),
    ),
  );
}

/** @param {Detail} detail */
export function referrers({ referrers, referrerCount }) {
  if (!referrers.length) return empty("Nothing refers to this");
  const rows = referrers.map(({ table, id, via, draft }) =>
    h(
      "tr",
      {},
      h("td", {}, draft ? [id, " ", h("span", { class: "badge" }, "draft")] : mention(table, id)),
      h("td", {}, words(table)),
      h("td", { class: "mono quiet" }, via),
    ),
  );
  const head = h(
    "tr",
    {},
    ["Record", "Table", "Through"].map((name) => h("th", {}, name)),
  );
  return card(
    "What refers to it",
    h("table", { class: "grid" }, h("thead", {}, head), h("tbody", {}, rows)),
    referrerCount > rows.length && h("p", { class: "quiet" }, `and ${referrerCount - rows.length} more`),
  );
}
