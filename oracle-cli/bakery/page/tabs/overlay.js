// Choosing an overlay, and what it changes.

/** @import { Content, Views } from "../types.js" */
import { get, overlay } from "../api.js";
import { h } from "../dom.js";
import { labelOf } from "../grid/columns.js";
import { current, link } from "../route.js";
import { card, counted, empty, heading, mention, pane, select, words } from "../widgets.js";

/** The menu's value for the overlays of the command, which no name in oracle.toml stands for. */
const AS_STARTED = "\n";
const BADGES = { added: ["good", "added"], changed: ["warning", "changed"], follows: ["", "follows"] };

/** The overlays that the page shows, lowest first. @param {Views["overlays"]} overlays */
export function chosenOverlays({ started }) {
  return overlay === null ? started : overlay ? [overlay] : [];
}

/** The choice is in the address, so each browser tab has its own, and Back takes it back. @param {Views["overlays"]} overlays */
export function overlayMenu({ declared, started }) {
  if (!declared.length && !started.length && !overlay) return null;
  const isDeclared = started.length === 1 && declared.includes(started[0]);
  const first = !started.length ? "" : isDeclared ? started[0] : AS_STARTED;
  const options = [["", "No overlay"], ...declared.map((name) => [name, `Overlay: ${name}`])];
  if (first === AS_STARTED) options.push([first, `Overlay: ${started.join(" + ")}`]);
  const chosen = overlay ?? first;
  const choose = (/** @type {string} */ name) => {
    // The page stays if the designer decides to keep what is not saved.
    menu.value = chosen;
    const hash = !name && current().tab === "overlay" ? "" : location.hash;
    location.href = `${location.pathname}${name === first ? "" : `?${new URLSearchParams({ overlay: name })}`}${hash}`;
  };
  const title = chosen ? "Edits go into this overlay" : "Choose an overlay to see and edit it";
  const menu = select("Overlay", options, chosen, choose, { class: chosen ? "overlay chosen" : "overlay", title });
  return menu;
}

/** @param {Views["changes"][number]} changes */
function tableCard({ table, count, records }) {
  const value = (/** @type {string} */ text) => text || h("em", { class: "quiet" }, "not set");
  const rows = records.map(({ id, title, change, cells }) =>
    h(
      "li",
      {},
      h("span", { class: `badge ${BADGES[change][0]}` }, BADGES[change][1]),
      h("span", {}, mention(table, id, title), title !== id && h("div", { class: "quiet mono" }, id)),
      h(
        "div",
        { class: "differences" },
        cells.flatMap(({ column, below, text }) => [
          h("span", { class: "quiet" }, labelOf(column)),
          h("span", {}, h("del", {}, value(below)), " → ", h("ins", {}, value(text))),
        ]),
      ),
    ),
  );
  const inGrid =
    table === "prefabs"
      ? link("prefabs", "", { as: "grid", changed: true })
      : link("tables", "", { table, changed: true });
  return card(
    `${words(table)} · ${counted(count, "record")}`,
    h("ul", { class: "files changes" }, rows),
    h(
      "a",
      { href: inGrid },
      count > records.length ? `Show all ${count.toLocaleString("en")} in the grid` : "Show these in the grid",
    ),
  );
}

/** @param {Content} content */
export async function overlayChanges(content) {
  if (!content.hasOverlay) return empty("No overlay is chosen", "Choose one in the menu at the top.");
  const tables = await get("changes");
  const about =
    "Every edit goes into the overlay, and the content below it stays as it is. A record “follows” when it inherits a change.";
  const body = tables.length ? tables.map(tableCard) : empty("It changes nothing yet", "Edit a value in any tab.");
  return pane(
    "overlay",
    h("div", { class: "sheet" }, heading(`What ${overlay || "the overlay"} changes`, about), body),
  );
}
