// One record: its heading, and its values, kin or prose.

/** @import { Content, Detail, Route, Subject } from "../types.js" */
/** @import { Child } from "../dom.js" */
import { address, get } from "../api.js";
import { h } from "../dom.js";
import { chips } from "../form/chips.js";
import { form } from "../form/form.js";
import { prefabForm } from "../form/prefab.js";
import { brief, subjectOf } from "../form/values.js";
import { explanation } from "../notices.js";
import { recordGraph } from "../pictures/graph.js";
import { amended } from "../route.js";
import { store } from "../store.js";
import { badge, button, card, empty, heading, hue, pane } from "../widgets.js";
import { inheritance, referrers, variants } from "./kin.js";
import { editSource } from "./source.js";
import { texts } from "./texts.js";

/** The compiler's HTML runs nothing, and the server's policy would stop it if it did. @param {Detail} detail */
function prose({ prose }) {
  if (!prose?.trim()) return empty("This record has no prose");
  const page = new DOMParser().parseFromString(prose, "text/html");
  // Images and relative links belong to the game's site, which is not here.
  page.querySelectorAll("img").forEach((image) => image.replaceWith(h("em", {}, `[${image.alt || "image"}]`)));
  for (const link of page.querySelectorAll("a")) {
    if (/^https?:/i.test(link.getAttribute("href") ?? "")) Object.assign(link, { target: "_blank", rel: "noreferrer" });
    else link.removeAttribute("href");
  }
  return h("article", { class: "card prose" }, [...page.body.childNodes]);
}

/** @param {Detail} detail */
function portrait({ id, title, hasThumbnail }) {
  const initial = h(
    "span",
    { class: "portrait", "aria-hidden": true, style: { "--color": hue(id) } },
    [...title][0]?.toUpperCase(),
  );
  if (!hasThumbnail) return initial;
  const image = h("img", {
    class: "portrait",
    alt: "Thumbnail",
    src: address("thumbnail", { id, seen: store.seen }),
  });
  image.addEventListener("error", () => image.replaceWith(initial));
  return image;
}

/** Each value that operators make, step by step. @param {Detail} detail */
function computed(detail) {
  return detail.computed.map(({ path, steps }) =>
    card(
      path,
      steps.map(({ operators, value, file, line }) =>
        h(
          "div",
          { class: "row" },
          h("span", { class: "name mono" }, operators ?? "Starts at"),
          h("div", { class: "value" }, brief(value)),
          h("span", { class: "after quiet" }, file ? `${file.split("/").at(-1)}:${line}` : "default"),
        ),
      ),
    ),
  );
}

/** @typedef {(subject: Subject, detail: Detail) => Child[] | Promise<Child[]>} Drawer */

/** @type {Drawer} */
export function values(subject, detail) {
  if (detail.table === "prefabs") return prefabForm(subject, detail);
  if (detail.table !== "tags") return [card("Values", form(subject, detail.message, detail.value))];
  const { fields } = subject.content.messages[detail.message];
  const plain = fields.map(({ name }) => name).filter((name) => name !== "incompatibleTags");
  return [
    card("Values", form(subject, detail.message, detail.value, plain), chips(subject, detail, "incompatibleTags")),
  ];
}

/** @param {Content} content @param {Route} route @param {string} table @param {string} id @param {{ first?: Drawer, actions?: Drawer }} own */
export async function inspector(content, route, table, id, { first = values, actions = () => [] } = {}) {
  const detail = await get("record", { table, id }).catch((error) => empty("No such record", explanation(error)));
  if (detail instanceof Node) return pane("missing", detail);
  const subject = subjectOf(content, detail);
  /** @type {[name: string, title: string, count: number, draw: Drawer][]} */
  const all = [
    ["", "Values", 0, first],
    ["graph", "Graph", 0, async () => [await recordGraph(table, detail.id)]],
    ["inheritance", "Inheritance", detail.ancestry.length - 1 + detail.heirCount, () => [inheritance(subject, detail)]],
    ["variants", "Variants", detail.variants.length, () => [variants(detail)]],
    ["computed", "Computed", detail.computed.length, () => computed(detail)],
    ["languages", "Languages", Object.keys(detail.texts).length, () => texts(subject, detail)],
    ["references", "Used by", detail.referrerCount, () => [referrers(detail)]],
    ["prose", "Prose", 0, () => [prose(detail)]],
  ];
  const views = all.filter(
    ([name, , count]) =>
      (name !== "variants" || table === "prefabs") &&
      (name !== "graph" || detail.hasGraph) &&
      (!["computed", "languages"].includes(name) || count > 0),
  );
  const [shown, , , draw] = views.find(([name]) => name === route.params.view) ?? views[0];
  const links = views.map(([view, title, count]) =>
    h(
      "a",
      { href: amended({ view }, detail.id), "aria-current": view === shown, "data-key": `view ${view}` },
      title,
      count > 0 && badge(count),
    ),
  );
  const { file, line } = detail;
  const about = [
    h("span", { class: "mono" }, detail.id),
    detail.abstract && " · abstract",
    file && ` · ${file}`,
    !detail.editable && " · read-only here",
  ];
  const top = heading(
    detail.title,
    about,
    ...(await actions(subject, detail)),
    detail.editable && file && button("Source", () => editSource(file, line)),
  );
  top.prepend(portrait(detail));
  return pane(
    `record ${table} ${id} ${shown}`,
    h(
      "div",
      { class: "sheet" },
      top,
      h("nav", { class: "views", "aria-label": "Views" }, links),
      await draw(subject, detail),
    ),
  );
}
