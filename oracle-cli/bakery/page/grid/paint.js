// The elements of a grid's headings, rows and cells.

/** @import { Cell, Column, GridRow } from "../types.js" */
/** @import { Edit } from "./edits.js" */
/** @import { Grid } from "./grid.js" */
import { h } from "../dom.js";
import { amended } from "../route.js";
import { labelOf, namesOf } from "./columns.js";

const [LEAST_WIDTH, MOST_WIDTH] = [48, 320];
/** A long text is cut before it is laid out. */
const MOST_LETTERS = 200;
const OVERLAY_MARKS = {
  added: "Added by the overlay",
  changed: "Changed by the overlay",
  follows: "Follows a record that the overlay changes",
};

const ruler = document.createElement("canvas").getContext("2d");

/** A width for the heading and the first cells of a column. @param {Grid} grid @param {number} at */
export function fittingWidth({ rows, columns, scroller }, at) {
  if (!ruler) return MOST_WIDTH / 2;
  ruler.font = `500 14px ${getComputedStyle(scroller).fontFamily}`;
  const widths = namesOf(columns[at].key).map((name) => ruler.measureText(name).width + 14);
  for (let position = 0; position < 200; position++) {
    const row = rows.at(position);
    const text = (at ? row?.cells[at - 1].text : row?.id) ?? "";
    widths.push(ruler.measureText(text.slice(0, MOST_LETTERS)).width + (at ? 0 : row?.abstract ? 95 : 30));
  }
  return Math.ceil(Math.min(MOST_WIDTH, Math.max(LEAST_WIDTH, ...widths) + 24));
}

/** @param {Grid} grid @param {string} key */
function resizer(grid, key) {
  const handle = h("span", { class: "resizer" });
  handle.addEventListener("pointerdown", (down) => {
    const start = handle.parentElement?.offsetWidth ?? 0;
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = ({ clientX }) => {
      grid.place.widths.set(key, Math.max(LEAST_WIDTH, start + clientX - down.clientX));
      grid.resize();
    };
  });
  handle.addEventListener("lostpointercapture", () => (handle.onpointermove = null));
  return handle;
}

/** @param {Grid} grid */
export function headings(grid) {
  const { sort, descending } = grid.rows.search;
  const cells = grid.columns.map(({ key, doc, type }) => {
    const [isSorted, [holder, name]] = [key === (sort ?? ""), namesOf(key)];
    const link = h(
      "a",
      {
        href: amended({ sort: key, descending: isSorted && !descending }),
        "aria-label": labelOf(key),
        "data-key": `sort ${key}`,
        title: [key, doc].filter(Boolean).join(": "),
      },
      h("small", {}, holder),
      h("span", {}, name),
    );
    const order = isSorted ? (descending ? "descending" : "ascending") : null;
    return h("div", { role: "columnheader", class: `of-${type.kind}`, "aria-sort": order }, link, resizer(grid, key));
  });
  return h("div", { class: "cell-head", role: "row", "aria-rowindex": 1 }, cells);
}

/** @param {Column} column @param {Cell} cell @param {string} text @param {Edit} [edit] */
function cellElement({ key, type }, cell, text, edit) {
  const element = document.createElement("div");
  const state = edit ? (edit.problem ? "edited wrong" : "edited") : `is-${cell.origin}`;
  element.className = `of-${type.kind} ${state}${cell.below === undefined ? "" : " overlaid"}`;
  element.role = "gridcell";
  element.dataset.column = key;
  if (edit?.problem) element.title = edit.problem.replaceAll("`", "");
  else if (!edit && cell.from) element.title = `From ${cell.from}`;
  if (edit && !edit.text.trim()) element.append(h("s", {}, cell.text));
  else if (type.kind === "bool" && (text === "TRUE" || text === "FALSE"))
    element.append(h("span", { class: "tick", role: "img", "aria-label": text }, text === "TRUE" && "✓"));
  else element.textContent = cell.origin === "invalid" && !edit ? "invalid" : text.slice(0, MOST_LETTERS);
  return element;
}

/** @param {Grid} grid @param {GridRow} row @param {number} position */
export function rowElement({ columns, edits, place }, row, position) {
  const { id, abstract, editable, change, cells } = row;
  const name = h(
    "div",
    { role: "rowheader", class: change ?? "", title: change && OVERLAY_MARKS[change] },
    h("span", { class: "id" }, id),
    abstract && h("span", { class: "badge" }, "abstract"),
    h("a", { href: amended({}, id), tabindex: -1, "aria-label": `Open ${id}`, title: "Open the whole record" }, "›"),
  );
  const classes = ["cell-row", !editable && "locked", id === place.opened && "opened"].filter(Boolean).join(" ");
  return h(
    "div",
    { class: classes, role: "row", "aria-rowindex": position + 2, "data-id": id },
    name,
    cells.map((cell, at) => {
      const column = columns[at + 1];
      return cellElement(column, cell, edits.textOf(id, column.key, cell), edits.at(id, column.key));
    }),
  );
}
