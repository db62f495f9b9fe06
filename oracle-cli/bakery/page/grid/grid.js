// The grid: its selection and its scrolling. Only the rows in view are elements.

/** @import { Column, Params, Route } from "../types.js" */
import { h } from "../dom.js";
import { showPending } from "../pending.js";
import { amended, current } from "../route.js";
import { step } from "../store.js";
import { editBar, statusBar } from "./bars.js";
import { ID } from "./columns.js";
import { editsOf } from "./edits.js";
import { listen } from "./input.js";
import { fittingWidth, headings, rowElement } from "./paint.js";
import { Rows } from "./rows.js";
import { Typing } from "./typing.js";

const ROW_HEIGHT = 30;
/** How many rows beyond each edge of the view are drawn, and how many are fetched. */
const [SPARE_ROWS, ROWS_AHEAD] = [6, 40];
const FOLLOW_MS = 150;

/** Where the designer is in a table. It outlasts the grid, which is made anew whenever the page is drawn. */
class Place {
  /** The search and the sort that the positions belong to. */
  order = "";
  /** The record that is open beside the grid. */
  opened = "";
  scroll = { top: 0, left: 0 };
  cursor = { row: 0, column: 0 };
  /** The corner of the selection that is opposite the cursor. */
  corner = { row: 0, column: 0 };
  /** The records at the cursor and at the corner, since a change to the content can move their rows. */
  ids = { cursor: "", corner: "" };
  /** @type {Map<string, number>} */
  widths = new Map();
  /** @type {import("./typing.js").Typed | null} */
  typing = null;
}

/** @type {Map<string, Place>} */
const places = new Map();

/** The grid on the screen. */
export function shownGrid() {
  const element = document.querySelector("bakery-grid");
  return element instanceof Grid ? element : null;
}

/** @param {string} table @param {Params} search @param {Column[]} columns @param {Route} route */
export async function openGrid(table, search, columns, route) {
  const place = places.get(table) ?? new Place();
  places.set(table, place);
  const rows = new Rows(
    search,
    columns.map(({ key }) => key),
  );
  const isSameOrder = place.order === JSON.stringify(search);
  const asked = place.typing?.id ?? (route.id !== place.opened || !isSameOrder ? route.id : "");
  const wanted = asked || (isSameOrder ? place.ids.cursor : "");
  const position = await rows.open(isSameOrder ? Math.max(0, place.scroll.top / ROW_HEIGHT - SPARE_ROWS) : 0, wanted);
  const arrival = { order: JSON.stringify(search), opened: route.id, position, followed: asked ? null : wanted };
  return new Grid(table, rows, [ID, ...columns], place, arrival);
}

export class Grid extends HTMLElement {
  /** @type {Map<number, HTMLElement>} */
  #drawn = new Map();
  #bars = h("div", { class: "grid-bars" });
  #followTimer = 0;
  #arrival;

  /** @param {string} table @param {Rows} rows @param {Column[]} columns @param {Place} place
   * @param {{ order: string, opened: string, position: number | null, followed: string | null }} arrival
   * What the place becomes once this is shown. `followed` is the record that was under the cursor, if it has that position. */
  constructor(table, rows, columns, place, arrival) {
    super();
    this.table = table;
    this.rows = rows;
    this.columns = columns;
    this.place = place;
    this.#arrival = arrival;
    this.edits = editsOf(table);
    this.typing = new Typing(this);
    this.head = headings(this);
    this.body = h("div", { class: "cell-rows", role: "rowgroup", style: { height: `${rows.total * ROW_HEIGHT}px` } });
    const about = { "aria-label": table, "aria-rowcount": rows.total + 1, "aria-multiselectable": true };
    const nothing = !rows.total && h("div", { class: "empty" }, h("h2", {}, "No records here"));
    this.scroller = h("div", { class: "cells", role: "grid", tabindex: -1, ...about }, this.head, this.body, nothing);
    this.body.append(this.typing.element);
    this.append(this.scroller, this.#bars);
    listen(this);
  }

  connectedCallback() {
    const { place, rows, scroller } = this;
    const { order, opened, followed } = this.#arrival;
    // The cursor may have been moved while the rows were fetched.
    const position = followed === null || followed === place.ids.cursor ? this.#arrival.position : null;
    if (order !== place.order) place.scroll.top = place.cursor.row = place.corner.row = 0;
    const isElsewhere = position !== null && (position !== place.cursor.row || order !== place.order);
    if (isElsewhere) place.cursor.row = place.corner.row = position;
    const atCorner = rows.at(place.corner.row)?.id;
    if (atCorner && place.ids.corner && atCorner !== place.ids.corner) place.corner.row = place.cursor.row;
    Object.assign(place, { order, opened, cursor: this.#inside(place.cursor), corner: this.#inside(place.corner) });
    for (const [at, column] of this.columns.entries())
      if (!place.widths.has(column.key) && rows.total) place.widths.set(column.key, fittingWidth(this, at));
    this.resize();
    this.#drawBars();
    scroller.scrollTo(place.scroll);
    if (isElsewhere) this.#reveal(place.cursor);
    this.edits.link = location.hash;
    this.edits.onChange = () => this.isConnected && this.repaint();
    this.edits.follow(rows.revision);
    this.repaint();
    this.typing.resume();
    scroller.addEventListener("scroll", () => {
      if (!this.isConnected) return;
      place.scroll = { top: scroller.scrollTop, left: scroller.scrollLeft };
      this.#fill();
    });
    new ResizeObserver(() => this.isConnected && this.#fill()).observe(scroller);
  }

  /** Going elsewhere, as with Back, keeps what is being typed among the cells to save. */
  disconnectedCallback() {
    queueMicrotask(() => {
      if (shownGrid()?.table === this.table || !this.place.typing) return;
      void this.typing.commit().then(showPending);
    });
  }

  /** The selected rows and columns, each from the first to the last. */
  get selection() {
    const { cursor, corner } = this.place;
    const [top, bottom] = [Math.min(cursor.row, corner.row), Math.max(cursor.row, corner.row)];
    return { top, bottom, left: Math.min(cursor.column, corner.column), right: Math.max(cursor.column, corner.column) };
  }

  /** The row, column and cell under the cursor, as far as they are fetched, with the cell's edit. */
  get active() {
    const { cursor } = this.place;
    const [row, column] = [this.rows.at(cursor.row), this.columns[cursor.column]];
    const cell = row?.cells[cursor.column - 1];
    const text = row && cell ? this.edits.textOf(row.id, column.key, cell) : "";
    return { row, column, cell, text, edit: row && this.edits.at(row.id, column.key) };
  }

  /** @param {number} column */
  widthOf(column) {
    return this.place.widths.get(this.columns[column].key) ?? 120;
  }

  /** @param {number} column */
  leftOf(column) {
    return this.columns.slice(0, column).reduce((sum, _, at) => sum + this.widthOf(at), 0);
  }

  resize() {
    this.style.setProperty("--widths", this.columns.map((_, at) => `${this.widthOf(at)}px`).join(" "));
    this.style.setProperty("--width", `${this.leftOf(this.columns.length)}px`);
    this.typing.place();
  }

  /** @override */
  focus() {
    const { box } = this.typing;
    // A dialog gives the focus back without the caret, and the box would then drop every letter.
    if (!this.place.typing) box.blur();
    box.focus({ preventScroll: true });
  }

  /** Moves the cursor, or with `extend` the selection's other corner. @param {{ row: number, column: number }} to */
  select(to, extend = false, reveal = true) {
    this.typing.commit();
    const { place } = this;
    place.corner = this.#inside(to);
    if (!extend) place.cursor = { ...place.corner };
    if (reveal) this.#reveal(place.corner);
    this.#fill();
    this.#mark();
    clearTimeout(this.#followTimer);
    if (place.opened) this.#followTimer = window.setTimeout(() => shownGrid()?.showBeside(false), FOLLOW_MS);
  }

  /** Shows the cursor's record in the form beside the grid. @param {boolean} opens Whether to open the form if it is closed. */
  showBeside(opens) {
    const [id, opened] = [this.active.row?.id, current().id];
    if (!id || id === opened || (!opened && !opens)) return;
    this.place.opened = id;
    if (opens) location.hash = amended({}, id);
    else location.replace(amended({}, id));
  }

  /** Cells that are not saved yet are undone first, and then saves. @param {"undo" | "redo"} direction */
  step(direction) {
    if (!this.edits.step(direction)) void step(direction);
  }

  async save() {
    await this.typing.commit();
    await this.edits.save();
  }

  repaint() {
    for (const element of this.#drawn.values()) element.remove();
    this.#drawn.clear();
    // A bar that grows must not cover the cursor.
    const wasInView = this.#isInView(this.place.cursor.row);
    this.#drawBars();
    if (wasInView && !this.#isInView(this.place.cursor.row)) this.#reveal(this.place.cursor);
    this.#fill();
    this.#mark();
  }

  #drawBars() {
    this.#bars.replaceChildren(editBar(this) ?? "", statusBar(this));
  }

  /** @param {number} row */
  #isInView(row) {
    const below = row * ROW_HEIGHT - this.scroller.scrollTop;
    return below >= 0 && below + ROW_HEIGHT + this.head.offsetHeight <= this.scroller.clientHeight + 1;
  }

  /** @param {{ row: number, column: number }} at */
  #inside({ row, column }) {
    const clamp = (/** @type {number} */ value, /** @type {number} */ count) => Math.max(0, Math.min(value, count - 1));
    return { row: clamp(row, this.rows.total), column: clamp(column, this.columns.length) };
  }

  /** Scrolls until the cell is clear of the headings and the ids, which stay in place. @param {{ row: number, column: number }} at */
  #reveal({ row, column }) {
    const { scroller } = this;
    const [top, left] = [row * ROW_HEIGHT, this.leftOf(column)];
    const lowest = top + ROW_HEIGHT + this.head.offsetHeight - scroller.clientHeight;
    scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, lowest));
    const furthest = left + this.widthOf(column) - scroller.clientWidth;
    scroller.scrollLeft = Math.min(Math.max(0, left - this.widthOf(0)), Math.max(scroller.scrollLeft, furthest));
    this.place.scroll = { top: scroller.scrollTop, left: scroller.scrollLeft };
  }

  /** Draws the rows that have come into view, and drops those that have left it. */
  #fill() {
    const { scrollTop, clientHeight } = this.scroller;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const last = Math.min(this.rows.total - 1, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
    for (const [position, element] of this.#drawn) {
      if (position >= first && position <= last) continue;
      element.remove();
      this.#drawn.delete(position);
    }
    /** @type {Element} */
    let next = this.typing.element;
    for (let position = last; position >= first; position--) {
      const row = this.rows.at(position);
      let element = this.#drawn.get(position);
      if (!element && row) {
        element = rowElement(this, row, position);
        element.style.top = `${position * ROW_HEIGHT}px`;
        this.#markRow(element, position);
        this.#drawn.set(position, element);
        next.before(element);
      }
      next = element ?? next;
    }
    const arrived = () => this.isConnected && (this.#fill(), this.#mark());
    this.rows.need(first, last, arrived);
    this.rows.need(first - ROWS_AHEAD, last + ROWS_AHEAD, arrived);
  }

  #mark() {
    const { place, rows } = this;
    place.ids = { cursor: rows.at(place.cursor.row)?.id ?? "", corner: rows.at(place.corner.row)?.id ?? "" };
    for (const [position, element] of this.#drawn) this.#markRow(element, position);
    this.#bars.lastElementChild?.replaceWith(statusBar(this));
    this.typing.place();
  }

  /** @param {HTMLElement} element @param {number} position */
  #markRow(element, position) {
    const [{ top, bottom, left, right }, { cursor }] = [this.selection, this.place];
    const isSelected = position >= top && position <= bottom;
    if (!isSelected && !element.classList.contains("is-selected")) return;
    element.classList.toggle("is-selected", isSelected);
    for (const [column, cell] of [...element.children].entries()) {
      cell.ariaSelected = String(isSelected && column >= left && column <= right);
      cell.id = position === cursor.row && column === cursor.column ? "cursor" : "";
    }
  }
}

customElements.define("bakery-grid", Grid);
