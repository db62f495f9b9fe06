// The bars below a grid: the cells that wait to be saved, and where the value under the cursor comes from.

/** @import { Cell } from "../types.js" */
/** @import { Edit } from "./edits.js" */
/** @import { Grid } from "./grid.js" */
import { get, Refusal } from "../api.js";
import { h } from "../dom.js";
import { complain, explanation, sentence, tell } from "../notices.js";
import { amended } from "../route.js";
import { button, counted, countedApart } from "../widgets.js";
import { labelOf } from "./columns.js";

const MOST_PROBLEMS = 20;
/** A larger selection is only counted, since its rows are not all fetched. */
const MOST_SUMMED = 2000;

/** A button that leaves the keyboard with the grid. @param {Grid} grid @param {Parameters<typeof button>} parameters */
export function gridButton(grid, ...[text, act, attributes]) {
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  return button(text, () => (grid.focus(), grid.typing.commit().then(act)), { onmousedown, ...attributes });
}

/** @param {Grid} grid @param {Edit} edit */
async function goTo(grid, { id, column }) {
  const found = await get("grid", { ...grid.rows.search, id }).catch((error) => complain("It cannot be shown", error));
  const at = grid.columns.findIndex(({ key }) => key === column);
  if (found && found.position !== null && at > 0) grid.select({ row: found.position, column: at });
  else if (found) tell("That cell is not among the rows and columns that are shown");
}

/** @param {Grid} grid @param {Edit} edit */
function problem(grid, edit) {
  const { edits } = grid;
  const name = `${labelOf(edit.column)} of ${edit.id}`;
  const isConflict = edit.theirs !== undefined;
  return h(
    "li",
    {},
    gridButton(grid, name, () => goTo(grid, edit), { class: "link" }),
    h(
      "span",
      { class: "grow" },
      sentence(edit.problem ?? ""),
      isConflict && [
        ". Theirs is ",
        h("code", {}, edit.theirs || "empty"),
        " and yours is ",
        h("code", {}, edit.text || "empty"),
      ],
    ),
    isConflict && gridButton(grid, "Keep mine", () => edits.put([edit])),
    gridButton(grid, isConflict ? "Take theirs" : "Discard", () => edits.discard([edit])),
  );
}

/** @param {Grid} grid */
export function editBar(grid) {
  const { edits } = grid;
  if (!edits.cells.size) return null;
  const wrong = [...edits.cells.values()].filter((edit) => edit.problem);
  const conflicts = wrong.filter((edit) => edit.theirs !== undefined);
  const displacing = [...edits.cells.values()].filter((edit) => edit.displaces);
  const losses = [...new Set(displacing.map(({ id, displaces }) => `${labelOf(displaces ?? "")} of ${id}`))];
  const { refusal } = edits;
  // Errors that no cell was given, such as one in another record, are listed as the compiler has them.
  const isUnplaced = !wrong.length || (refusal instanceof Refusal && refusal.diagnostics.length > wrong.length);
  const isSaving = edits.sending.size > 0;
  return h(
    "div",
    { class: wrong.length || refusal ? "edit-bar wrong" : "edit-bar" },
    h(
      "div",
      { class: "actions" },
      gridButton(grid, isSaving ? "Saving…" : "Save", () => grid.save(), {
        class: "primary",
        title: "Ctrl+S",
        disabled: isSaving,
      }),
      gridButton(grid, "Discard all", () => edits.discard(), { disabled: isSaving }),
      h("span", { role: "status" }, `${counted(edits.cells.size, "cell")} changed`),
      !!refusal && h("strong", { class: "invalid" }, "Nothing was saved."),
      wrong.length > 0 && h("span", { class: "invalid" }, `${counted(wrong.length, "cell")} to fix`),
      conflicts.length > 1 && gridButton(grid, "Keep all mine", () => edits.put(conflicts)),
      wrong.length > 1 && gridButton(grid, "Discard those", () => edits.discard(wrong)),
    ),
    h(
      "div",
      { class: "problems", role: "alert" },
      wrong.length > 0 &&
        h(
          "ul",
          {},
          wrong.slice(0, MOST_PROBLEMS).map((edit) => problem(grid, edit)),
        ),
      losses.length > 0 &&
        h(
          "p",
          {},
          `Saving removes ${losses.slice(0, MOST_PROBLEMS).join(", ")}, since only one alternative can be set.`,
        ),
      !!refusal && isUnplaced && explanation(refusal),
    ),
  );
}

/** @param {Cell} cell */
function origin({ origin, from, file, cell, text, below }) {
  const said = {
    own: "Its own value",
    computed: "Worked out by its operators",
    inherited: from ? ["Inherited from ", h("a", { href: amended({}, from) }, from)] : "Inherited",
    default: text ? "The default" : "Not set",
    invalid: "A wrong value",
  };
  return [
    said[origin],
    file && `, in ${file}${cell ? ` at ${cell}` : ""}`,
    below !== undefined && [". Without the overlay: ", h("code", {}, below || "not set")],
  ].flat();
}

/** @param {Grid} grid */
function summary({ selection: { top, bottom, left, right }, rows, columns, edits }) {
  const count = (bottom - top + 1) * (right - left + 1);
  const numbers = [];
  for (let position = top; position <= bottom && count <= MOST_SUMMED; position++) {
    const row = rows.at(position);
    if (!row) return counted(count, "cell");
    for (let at = Math.max(1, left); at <= right; at++) {
      const text = edits.textOf(row.id, columns[at].key, row.cells[at - 1]);
      if (columns[at].type.kind === "number" && text && Number.isFinite(Number(text))) numbers.push(Number(text));
    }
  }
  const sum = numbers.reduce((total, one) => total + one, 0);
  const figures = numbers.length
    ? ` · sum ${sum.toLocaleString("en")} · mean ${(sum / numbers.length).toLocaleString("en")}`
    : "";
  return counted(count, "cell") + figures;
}

/** @param {Grid} grid */
export function statusBar(grid) {
  const [{ row, column, cell, edit }, { top, bottom, left, right }] = [grid.active, grid.selection];
  const about = () => {
    if (top !== bottom || left !== right) return summary(grid);
    if (!row || !cell) return row && "Type in a cell to change it. Enter on an id opens the whole record.";
    const change = edit?.text.trim()
      ? ["Not saved yet. It was ", h("code", {}, cell.text || "not set")]
      : "Goes back to what it inherits, or to the default";
    return [h("strong", {}, `${labelOf(column.key)} of ${row.id}: `), edit ? change : origin(cell)].flat();
  };
  const key = (/** @type {string} */ kind, /** @type {string} */ text) => h("span", { class: kind }, text);
  return h(
    "div",
    { class: "status-bar" },
    h("span", { class: "about grow" }, about()),
    h(
      "span",
      { class: "legend" },
      key("is-own", "own"),
      key("is-inherited", "inherited"),
      key("is-default", "default"),
    ),
    h("span", {}, countedApart(grid.rows.total, grid.rows.abstracts, "record")),
  );
}
