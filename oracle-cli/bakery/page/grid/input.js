// What keys and the pointer do in a grid. They are a spreadsheet's.

/** @import { Grid } from "./grid.js" */
import { copy, paste, split } from "./clipboard.js";
import { fillDown, fillWith, run, toggle } from "./commands.js";

/** @type {Record<string, [rows: number, columns: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** Further than any table goes. */
const FAR = 1e9;
const DRAG_SCROLL_MS = 40;

/** @param {Grid} grid */
function rowHeight(grid) {
  return grid.body.offsetHeight / Math.max(1, grid.rows.total);
}

/** The next cell to type in, which after the last of a row is the first of the next. @param {Grid} grid @param {number} move */
function tabTo(grid, move) {
  const { row, column } = grid.place.cursor;
  const last = grid.columns.length - 1;
  if (move > 0 && column === last && row + 1 < grid.rows.total) grid.select({ row: row + 1, column: 1 });
  else if (move < 0 && column <= 1 && row > 0) grid.select({ row: row - 1, column: last });
  else grid.select({ row, column: column + move });
}

/** Tells whether the key was taken. @param {Grid} grid @param {KeyboardEvent} event */
function whileTyping(grid, { key, shiftKey, altKey, ctrlKey, metaKey }) {
  const { typing, place } = grid;
  const { row, column } = place.cursor;
  const arrow = ARROWS[key];
  if (key === "Escape") typing.cancel();
  else if (key === "Enter" && altKey) typing.insert("\n");
  else if (key === "Enter" && (ctrlKey || metaKey)) {
    const text = typing.box.value;
    typing.cancel();
    run(() => fillWith(grid, text));
  } else if (key === "Enter") grid.select({ row: row + (shiftKey ? -1 : 1), column });
  else if (key === "Tab") tabTo(grid, shiftKey ? -1 : 1);
  else if (arrow?.[0] && typing.moveAmongChoices(arrow[0])) return true;
  else if (arrow && !place.typing?.keepsArrows) grid.select({ row: row + arrow[0], column: column + arrow[1] });
  else return false;
  return true;
}

/** Where a key takes the cursor, or the selection's corner. @param {Grid} grid @param {KeyboardEvent} event */
function destination(grid, { key, shiftKey, ctrlKey, metaKey }) {
  const { row, column } = shiftKey ? grid.place.corner : grid.place.cursor;
  const [isFar, arrow] = [ctrlKey || metaKey, ARROWS[key]];
  const page = Math.max(1, Math.floor((grid.scroller.clientHeight - grid.head.offsetHeight) / rowHeight(grid)) - 1);
  if (arrow) return { row: row + arrow[0] * (isFar ? FAR : 1), column: column + arrow[1] * (isFar ? FAR : 1) };
  if (key === "Home") return { row: isFar ? 0 : row, column: 0 };
  if (key === "End") return { row: isFar ? FAR : row, column: FAR };
  if (key === "PageUp" || key === "PageDown") return { row: row + (key === "PageUp" ? -page : page), column };
  return null;
}

/** @param {Grid} grid @param {{ row: number, column: number }} from @param {{ row: number, column: number }} to */
function selectBlock(grid, from, to) {
  grid.select(from, false, false);
  grid.select(to, true, false);
}

/** Tells whether the key was taken. @param {Grid} grid @param {KeyboardEvent} event */
function whileMoving(grid, event) {
  const { key, shiftKey } = event;
  const letter = (event.ctrlKey || event.metaKey) && !event.altKey ? key.toLowerCase() : "";
  const [to, { column }, { top, bottom, left, right }] = [destination(grid, event), grid.active, grid.selection];
  // With Alt, an arrow is the browser's Back or Forward.
  if (to && !event.altKey) grid.select(to, shiftKey);
  else if (key === "Tab") tabTo(grid, shiftKey ? -1 : 1);
  else if (key === "Escape") grid.typing.box.blur();
  else if (key === "Enter" && (!column.key || letter)) grid.showBeside(true);
  else if (key === "Enter" || key === "F2") grid.typing.edit();
  else if (key === "Delete" || key === "Backspace") run(() => fillWith(grid, ""));
  else if (letter === " ") selectBlock(grid, { row: 0, column: left }, { row: FAR, column: right });
  else if (key === " " && shiftKey) selectBlock(grid, { row: top, column: 0 }, { row: bottom, column: FAR });
  else if (key === " " && column.type.kind === "bool") run(() => toggle(grid));
  else if (letter === "a") selectBlock(grid, { row: 0, column: 0 }, { row: FAR, column: FAR });
  else if (letter === "d") run(() => fillDown(grid));
  else if (letter === "z" || letter === "y") grid.step(letter === "y" || shiftKey ? "redo" : "undo");
  else if (letter === "f") /** @type {HTMLElement | null} */ (document.querySelector("[type=search]"))?.focus();
  else return key === " ";
  return true;
}

/** The cell at a point of the window, which may be outside the grid. @param {Grid} grid @param {MouseEvent} point */
function cellAt(grid, { clientX, clientY }) {
  const { left, top } = grid.body.getBoundingClientRect();
  const fromEdge = clientX - grid.scroller.getBoundingClientRect().left;
  let column = 0;
  // The ids stay in place, over the columns that are scrolled away.
  if (fromEdge >= grid.widthOf(0))
    while (column + 1 < grid.columns.length && grid.leftOf(column + 1) <= clientX - left) column++;
  return { row: Math.floor((clientY - top) / rowHeight(grid)), column };
}

/** Extends the selection until the button is let go. It scrolls while the pointer rests beyond an edge.
 * @param {Grid} grid @param {MouseEvent} down */
function drag(grid, down) {
  let [point, hasMoved] = [down, false];
  const extend = () => hasMoved && grid.isConnected && grid.select(cellAt(grid, point), true);
  const [timer, stop] = [setInterval(extend, DRAG_SCROLL_MS), new AbortController()];
  const follow = (/** @type {MouseEvent} */ event) => {
    point = event;
    hasMoved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > 4;
    extend();
  };
  addEventListener("mousemove", follow, { signal: stop.signal });
  for (const name of ["mouseup", "blur"])
    addEventListener(name, () => (clearInterval(timer), stop.abort()), { signal: stop.signal });
}

/** @param {Grid} grid */
export function listen(grid) {
  const { box, element } = grid.typing;
  box.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (grid.place.typing ? whileTyping(grid, event) : whileMoving(grid, event)) event.preventDefault();
  });
  for (const name of ["copy", "cut"]) {
    box.addEventListener(name, (event) => {
      if (grid.place.typing) return;
      event.preventDefault();
      run(() => copy(grid).then(() => (name === "cut" ? fillWith(grid, "") : undefined)));
    });
  }
  box.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (!text) return;
    if (!grid.place.typing) run(() => paste(grid, text));
    // A spreadsheet ends even a single cell with a line break.
    else if (text.endsWith("\n") && split(text).flat().length === 1) grid.typing.insert(split(text)[0][0]);
    else return;
    event.preventDefault();
  });
  const isOnCell = (/** @type {Event} */ { target }) =>
    target instanceof Element && !element.contains(target) && !target.closest("a");
  grid.body.addEventListener("mousedown", (event) => {
    if (event.button !== 0 || !isOnCell(event)) return;
    event.preventDefault();
    grid.select(cellAt(grid, event), event.shiftKey, false);
    grid.focus();
    if (event.target instanceof Element && event.target.matches(".tick") && !event.shiftKey) run(() => toggle(grid));
    else drag(grid, event);
  });
  grid.body.addEventListener("dblclick", (event) => {
    if (!isOnCell(event) || grid.active.column.type.kind === "bool") return;
    if (grid.active.column.key) grid.typing.edit();
    else grid.showBeside(true);
  });
}
