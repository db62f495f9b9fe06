// Deleting records, after showing what refers to them.

/** @import { Change, Detail } from "../types.js" */
/** @import { Child } from "../dom.js" */
import { get, Refusal } from "../api.js";
import { h } from "../dom.js";
import { editsOf } from "../grid/edits.js";
import { explanation } from "../notices.js";
import { amended, current, recordLink } from "../route.js";
import { save } from "../store.js";
import { chosenOverlays } from "../tabs/overlay.js";
import { counted, dialog } from "../widgets.js";

/** Each record to delete is asked for its referrers, which bounds how many go at once. */
const MOST_DELETED = 200;

/** What refers to these records, other than they themselves, each as a key and an item of a list.
 * @param {Detail[]} details @param {string} overlay The overlay that they were looked up in, unless it is the page's. */
function uses(details, overlay = "") {
  const close = () => document.querySelector("dialog")?.close();
  /** @param {Child} name @param {string} how @param {string} where */
  const item = (name, how, where) =>
    h(
      "li",
      {},
      h("span", { class: "grow" }, name, " ", h("span", { class: "quiet" }, how)),
      h("span", { class: "quiet" }, where),
    );
  /** @type {Map<string, HTMLElement>} */
  const found = new Map();
  for (const { table, id, referrers, overlayFile } of details) {
    if (overlay && overlayFile) found.set(overlayFile, item(overlayFile, `changes ${id}`, `overlay ${overlay}`));
    for (const one of referrers) {
      if (one.table === table && details.some((other) => other.id === one.id)) continue;
      const link = overlay ? one.id : h("a", { href: recordLink(one.table, one.id), onclick: close }, one.id);
      const how = `${details.length > 1 ? `names ${id} ` : ""}in ${one.via}`;
      const where = overlay ? `${one.table}, overlay ${overlay}` : one.table;
      found.set(`${id} ${one.table}/${one.id}`, item(one.draft ? `a draft in ${one.id}` : link, how, where));
    }
  }
  return found;
}

/** The uses that only the overlays have. The check of a save does not see those.
 * @param {string} table @param {string[]} ids @param {Map<string, HTMLElement>} known */
async function usesInOverlays(table, ids, known) {
  const items = [];
  for (const overlay of (await get("overlays")).declared) {
    const details = await Promise.all(ids.map((id) => get("record", { table, id, overlay })));
    for (const [key, item] of uses(details, overlay)) if (!known.has(key)) items.push(item);
  }
  const warning = h("p", {}, "These in overlays will need mending too. They do not stop the delete.");
  return items.length ? [warning, h("ul", { class: "files referrers", "aria-label": "In overlays" }, items)] : [];
}

/** @param {string} table @param {string[]} ids */
export async function deleteRecords(table, ids) {
  if (ids.length > MOST_DELETED) throw new Refusal(`at most ${MOST_DELETED} records are deleted at once`);
  const [overlays, ...details] = await Promise.all([get("overlays"), ...ids.map((id) => get("record", { table, id }))]);
  const found = uses(details);
  const unlisted = details.reduce((sum, { referrerCount, referrers }) => sum + referrerCount - referrers.length, 0);
  const inOverlays =
    overlays.declared.length > 0 &&
    !chosenOverlays(overlays).length &&
    h("div", {}, h("p", { class: "quiet" }, "Looking in the overlays…"));
  if (inOverlays) {
    usesInOverlays(table, ids, found).then(
      (parts) => inOverlays.replaceChildren(...parts),
      (error) => inOverlays.replaceChildren("The overlays could not be searched.", explanation(error)),
    );
  }
  const [what, them] = ids.length > 1 ? [counted(ids.length, "record"), "them"] : [ids[0], "it"];
  const body = [
    ids.length > 1 && h("p", { class: "quiet" }, `${ids.slice(0, 8).join(", ")}${ids.length > 8 ? ", …" : "."}`),
    found.size
      ? h("p", {}, `These refer to ${them}. Change them first, since a delete that would break a reference is refused.`)
      : h("p", {}, `Nothing in the content refers to ${them}. Undo brings ${them} back.`),
    found.size > 0 && h("ul", { class: "files referrers", "aria-label": "Referrers" }, [...found.values()]),
    unlisted > 0 && h("p", { class: "quiet" }, `and ${unlisted.toLocaleString("en")} more`),
    inOverlays,
  ];
  dialog(`Delete ${what}`, "Delete", body, async () => {
    const changes = ids.map((id) => /** @type {Change} */ ({ op: "delete", table, id }));
    if (!(await save(`Delete ${what}`, changes))) return false;
    for (const id of ids) editsOf(table).move(id);
    if (ids.includes(current().id)) location.replace(amended({}, ""));
    return true;
  });
}
