// Changing all the cells of a selection at once.

/** @import { Cell, Column, Entry, GridRow } from "../types.js" */
/** @import { Grid } from "./grid.js" */
import { Refusal } from "../api.js";
import { h } from "../dom.js";
import { complain } from "../notices.js";
import { counted, dialog, labelled } from "../widgets.js";

/** @typedef {{ row: GridRow, column: Column, cell: Cell, text: string }} Selected */

const MOST_EXAMPLES = 4;

/** @param {() => Promise<unknown>} command */
export function run(command) {
  command().catch((error) => complain("Nothing was changed", error));
}

/** The cells of a block, row by row, without the ids. @param {Grid} grid @returns {Promise<Selected[][]>} */
export async function cellsOf(grid, { top, bottom, left, right } = grid.selection) {
  const columns = grid.columns.slice(Math.max(1, left), right + 1);
  const rows = await grid.rows.range(
    top,
    Math.min(bottom, grid.rows.total - 1),
    columns.map(({ key }) => key),
  );
  return rows.map((row) =>
    row.cells.map((cell, at) => ({
      row,
      column: columns[at],
      cell,
      text: grid.edits.textOf(row.id, columns[at].key, cell),
    })),
  );
}

/** @param {Selected} selected @param {string} text @returns {Entry} */
export function entry({ row, column, cell }, text) {
  return { id: row.id, column: column.key, text, was: cell.text, follows: cell.origin !== "own" };
}

/** @param {Selected} selected */
const isEditable = ({ row }) => row.editable;

/** @param {Grid} grid @param {string} text */
export async function fillWith(grid, text) {
  const cells = (await cellsOf(grid)).flat().filter(isEditable);
  grid.edits.put(cells.map((one) => entry(one, text)));
}

/** @param {Grid} grid */
export function toggle(grid) {
  return fillWith(grid, grid.active.text === "TRUE" ? "FALSE" : "TRUE");
}

/** Copies the selection's first row into its others. A selection of one row takes the row above. @param {Grid} grid */
export async function fillDown(grid) {
  const { top, bottom } = grid.selection;
  if (bottom === 0) throw new Refusal("select the cell to copy, and the cells below it");
  const [first, ...rest] = await cellsOf(grid, { ...grid.selection, top: top === bottom ? top - 1 : top });
  grid.edits.put(rest.flatMap((cells) => cells.filter(isEditable).map((one, at) => entry(one, first[at].text))));
}

/** As `$mul` and then `$add` would: a whole number is rounded once, half away from zero.
 * @param {Selected} selected @param {number} factor @param {number} addend */
function scaled({ column: { type }, text }, factor, addend) {
  // Fifteen digits leave out the noise of binary fractions, as in 1.1 × 3.
  const exact = Number((Number(text) * factor + addend).toPrecision(15));
  const isWhole = type.kind === "number" && type.whole;
  return String(isWhole ? Math.sign(exact) * Math.round(Math.abs(exact)) + 0 : exact);
}

/** @param {Grid} grid */
export async function scale(grid) {
  const isNumber = (/** @type {Selected} */ { column, text }) =>
    column.type.kind === "number" && text.trim() !== "" && Math.abs(Number(text)) < 1e15;
  const all = (await cellsOf(grid)).flat().filter(isEditable).filter(isNumber);
  if (!all.length) throw new Refusal("select some cells that hold numbers");
  // A cell that inherits from another of the selection follows that, and stays inherited.
  const ids = new Set(all.map(({ row }) => row.id));
  const numbers = all.filter(
    ({ row, column, cell }) => !cell.from || !ids.has(cell.from) || grid.edits.at(row.id, column.key),
  );

  const box = (/** @type {number} */ value) => h("input", { type: "number", step: "any", required: true, value });
  const [factor, addend, examples] = [box(1), box(0), h("div", { class: "examples" })];
  const result = (/** @type {Selected} */ one) => scaled(one, factor.valueAsNumber, addend.valueAsNumber);
  const preview = () => {
    const example = (/** @type {Selected} */ one) =>
      h("div", {}, h("span", { class: "quiet grow" }, one.row.id), `${one.text} → ${result(one).replace("NaN", "?")}`);
    examples.replaceChildren(...numbers.slice(0, MOST_EXAMPLES).map(example));
  };
  for (const input of [factor, addend]) input.addEventListener("input", preview);
  preview();
  const following = all.length - numbers.length;
  const formulas = numbers.filter(({ cell }) => cell.origin === "computed").length;
  const body = [
    labelled("Multiply by", factor),
    labelled("Then add", addend),
    examples,
    following > 0 &&
      h("p", { class: "quiet" }, `${counted(following, "inherited cell")} will follow the selected parents.`),
    formulas > 0 && h("p", { class: "invalid" }, `${counted(formulas, "formula")} will be replaced by the result.`),
  ];
  dialog(`Scale ${counted(numbers.length, "number")}`, "Scale", body, async () => {
    grid.edits.put(numbers.map((one) => entry(one, result(one))));
    return true;
  });
  factor.select();
}
