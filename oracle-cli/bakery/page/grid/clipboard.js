// Copying and pasting blocks of cells, in the text with tabs that spreadsheets exchange. The server reads each cell's text.

/** @import { Entry } from "../types.js" */
/** @import { Grid } from "./grid.js" */
import { Refusal } from "../api.js";
import { tell } from "../notices.js";
import { counted } from "../widgets.js";
import { labelOf } from "./columns.js";
import { cellsOf, entry } from "./commands.js";

/** A cell is in quotes if it holds a tab or a line break. Any other quote is part of its text. @param {string} text */
export function split(text) {
  const [cell, rows] = [/(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/y, [/** @type {string[]} */ ([])]];
  const block = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  for (let found; (found = cell.exec(block));) {
    const [, quoted, plain, end] = found;
    rows.at(-1)?.push(plain ?? (/[\t\n"]/.test(quoted) ? quoted.replaceAll('""', '"') : `"${quoted}"`));
    if (!end) break;
    if (end === "\n") rows.push([]);
  }
  return rows;
}

/** @param {string} text */
function quote(text) {
  return /^"|[\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {Grid} grid */
export async function copy(grid) {
  const { top, bottom, left, right } = grid.selection;
  const keys = grid.columns.slice(Math.max(1, left), right + 1).map(({ key }) => key);
  const lines = (await grid.rows.range(top, Math.min(bottom, grid.rows.total - 1), keys)).map(({ id, cells }) => {
    const texts = cells.map((cell, at) => grid.edits.textOf(id, keys[at], cell));
    return (left ? texts : [id, ...texts]).map(quote).join("\t");
  });
  await navigator.clipboard.writeText(`${lines.join("\n")}${lines.length > 1 ? "\n" : ""}`);
  tell(`Copied ${counted(lines.length * (right - left + 1), "cell")}`);
}

/** A block that starts with ids goes to those records, wherever they are. A row of headings names its columns.
 * @param {Grid} grid @param {string[][]} block @returns {Entry[]} */
function byId(grid, block) {
  const fold = (/** @type {string} */ name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const keyUnder = (/** @type {string} */ heading) =>
    grid.columns.find(({ key }) => [key, labelOf(key)].map(fold).includes(fold(heading)))?.key ?? heading.trim();
  const hasHeadings = fold(block[0][0]) === "id" && block.length > 1;
  const keys = hasHeadings ? block[0].map(keyUnder) : grid.columns.map(({ key }) => key);
  const entries = [];
  for (const [id, ...texts] of block.slice(hasHeadings ? 1 : 0).filter((texts) => texts.join("").trim())) {
    if (texts.length >= keys.length) throw new Refusal(`the row of \`${id}\` has more cells than there are columns`);
    for (const [at, text] of texts.entries())
      if (!keys[at + 1].startsWith("#")) entries.push({ id: id.trim(), column: keys[at + 1], text, was: null });
  }
  if (!entries.length)
    throw new Refusal("ids are not pasted over; paste them with the cells beside them, or use Rename");
  return entries;
}

/** Whether whole rows are pasted onto as many others, whose values they are then meant to replace.
 * @param {Grid} grid @param {string[][]} block */
async function isOverOtherRows(grid, block) {
  const { top, bottom, right } = grid.selection;
  if (right < grid.columns.length - 1 || block.length !== bottom - top + 1 || block[0].length !== right + 1)
    return false;
  const ids = new Set(block.map(([id]) => id.trim()));
  return (await grid.rows.range(top, bottom, [])).every(({ id }) => !ids.has(id));
}

/** A block is repeated if it fits the selection several times over. @param {Grid} grid @param {string} text */
export async function paste(grid, text) {
  const { top, bottom, right } = grid.selection;
  let [block, { left }] = [split(text), grid.selection];
  if (left === 0) {
    if (!(await isOverOtherRows(grid, block))) return grid.edits.put(byId(grid, block));
    [block, left] = [block.map((row) => row.slice(1)), 1];
  }
  const [height, width] = [block.length, block.reduce((most, row) => Math.max(most, row.length), 0)];
  const span = (/** @type {number} */ selected, /** @type {number} */ own) => (selected % own ? own : selected);
  const [rows, columns] = [span(bottom - top + 1, height), span(right - left + 1, width)];
  const [rowsLeft, columnsLeft] = [grid.rows.total - top, grid.columns.length - left];
  if (rows > rowsLeft) throw new Refusal(`the block has ${counted(rows, "row")}, and there is room for ${rowsLeft}`);
  if (columns > columnsLeft)
    throw new Refusal(`the block has ${counted(columns, "column")}, and there is room for ${columnsLeft}`);
  const corner = { row: top + rows - 1, column: left + columns - 1 };
  const cells = await cellsOf(grid, { top, left, bottom: corner.row, right: corner.column });
  grid.edits.put(cells.flatMap((own, row) => own.map((one, at) => entry(one, block[row % height][at % width] ?? ""))));
  grid.select({ row: top, column: left }, false, false);
  grid.select(corner, true, false);
}
