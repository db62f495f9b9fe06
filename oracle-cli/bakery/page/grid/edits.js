// The cells that are changed and not saved yet. They belong to their records, so they outlast any sorting, search or redraw.

/** @import { Cell, Entry, Reading } from "../types.js" */
import { post, Refusal } from "../api.js";
import { announce, attempt, saved, tab } from "../store.js";
import { counted } from "../widgets.js";

/**
 * @typedef {Entry & { shown?: string, problem?: string, theirs?: string, displaces?: string }} Edit
 * `shown` is the text as the grid will spell it, and `theirs` what somebody else has made of the cell.
 * @typedef {Map<string, Edit | undefined>} Step What some cells held before they were changed.
 */

const MOST_STEPS = 100;

/** @type {Map<string, Edits>} */
const tables = new Map();

/** @param {string} id @param {string} column */
const keyOf = (id, column) => `${column}\n${id}`;

/** @param {string} table */
export function editsOf(table) {
  const edits = tables.get(table) ?? new Edits(table);
  tables.set(table, edits);
  return edits;
}

/** The tables that have cells to save. */
export function waiting() {
  return [...tables.values()].filter((edits) => edits.cells.size > 0);
}

export function hasEdits() {
  return waiting().length > 0;
}

export class Edits {
  /** @type {Map<string, Edit>} */
  cells = new Map();
  /** @type {Record<"undo" | "redo", Step[]>} */
  #steps = { undo: [], redo: [] };
  /** Those that a save is sending. @type {Set<Edit>} */
  sending = new Set();
  /** Why the last save was refused. @type {unknown} */
  refusal = null;
  #revision = 0;
  /** The address of the grid that showed them last. */
  link = "";
  onChange = () => {};

  /** @param {string} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {string} id @param {string} column */
  at(id, column) {
    return this.cells.get(keyOf(id, column));
  }

  /** The text that a cell will have: its edit's, or that of the ancestor it inherits from.
   * @param {string} id @param {string} column @param {Cell} cell */
  textOf(id, column, cell) {
    const above = cell.origin === "inherited" && cell.from ? this.at(cell.from, column) : undefined;
    const edit = this.at(id, column) ?? (above?.text.trim() ? above : undefined);
    return edit ? (edit.shown ?? edit.text) : cell.text;
  }

  /** Changes these cells, as one step to undo. @param {Entry[]} entries */
  put(entries) {
    /** @type {Step} */
    const step = new Map();
    for (const entry of entries) {
      const key = keyOf(entry.id, entry.column);
      const old = this.cells.get(key);
      // Who types on after seeing the other value has chosen to replace it.
      const was = !old ? entry.was : this.sending.has(old) ? null : (old.theirs ?? old.was);
      // The server knows whether another edit changes what such a cell inherits.
      const mayFollow = entry.follows && (this.cells.size > 0 || entries.length > 1);
      if (entry.text !== was || mayFollow) step.set(key, { ...entry, was });
      else if (old) step.set(key, undefined);
    }
    this.#record(step);
  }

  /** @param {Iterable<Edit>} edits */
  discard(edits = this.cells.values()) {
    this.#record(new Map([...edits].map(({ id, column }) => [keyOf(id, column), undefined])));
  }

  /** Takes back the last change that is not saved, or makes it again. Tells whether there was one.
   * @param {"undo" | "redo"} direction */
  step(direction) {
    const step = this.#steps[direction].pop();
    if (step) this.#steps[direction === "undo" ? "redo" : "undo"].push(this.#apply(step));
    return !!step;
  }

  /** Gives the edits of a record to its new id, or without one drops them. @param {string} id @param {string} [to] */
  move(id, to) {
    for (const edit of [...this.cells.values()].filter((one) => one.id === id)) {
      this.cells.delete(keyOf(id, edit.column));
      if (to) this.cells.set(keyOf(to, edit.column), { ...edit, id: to });
    }
    this.#steps = { undo: [], redo: [] };
    void this.#read([...this.cells.values()]);
    this.onChange();
  }

  /** Looks for conflicts, if the content has changed since the last look. @param {number} revision */
  follow(revision) {
    if (revision === this.#revision) return;
    this.#revision = revision;
    // What is undone next is the save that made this revision, and no typing from before it.
    if (!this.cells.size) this.#steps = { undo: [], redo: [] };
    void this.#read([...this.cells.values()]);
  }

  /** Saves all of the cells or none, and tells which. */
  async save() {
    const sent = [...this.cells.values()];
    if (!sent.length || this.sending.size) return false;
    const [{ id, column }] = sent;
    const name = sent.length > 1 ? `${counted(sent.length, "cell")} of ${this.table}` : `Set ${column} of ${id}`;
    this.sending = new Set(sent);
    this.onChange();
    const work = async () => {
      announce(name, await post("save-cells", { tab, name, edits: this.#request(sent) }));
      for (const [key, edit] of this.cells) if (this.sending.has(edit)) this.cells.delete(key);
      [this.#steps, this.refusal, this.sending] = [{ undo: [], redo: [] }, null, new Set()];
    };
    return attempt(work, (error) => {
      [this.refusal, this.sending] = [error, new Set()];
      if (error instanceof Refusal && error.cells) this.#note(sent, error.cells);
      this.onChange();
    });
  }

  /** @param {Step} step */
  #record(step) {
    if (!step.size) return;
    this.#steps = { undo: [...this.#steps.undo.slice(1 - MOST_STEPS), this.#apply(step)], redo: [] };
  }

  /** Gives the step that reverses this one. @param {Step} step @returns {Step} */
  #apply(step) {
    const reverse = new Map();
    for (const [key, edit] of step) {
      reverse.set(key, this.cells.get(key));
      if (edit) this.cells.set(key, edit);
      else this.cells.delete(key);
    }
    this.refusal = null;
    void this.#read([...step.values()].filter((edit) => !!edit));
    this.onChange();
    return reverse;
  }

  /** @param {Edit[]} edits */
  #request(edits) {
    return { table: this.table, cells: edits.map(({ id, column, text, was }) => ({ id, column, text, was })) };
  }

  /** Has the server read the texts. If it cannot be reached, the save will say so. @param {Edit[]} edits */
  async #read(edits) {
    if (!edits.length) return;
    await saved();
    const own = new Set(edits);
    const waiting = [...this.cells.values()].filter((edit) => !own.has(edit)).map(({ id, column }) => [id, column]);
    const readings = await post("read-cells", { ...this.#request(edits), waiting }).catch(() => null);
    if (!readings) return;
    // A save that has begun meanwhile judges its cells itself.
    this.#note(edits, readings, this.sending);
    this.onChange();
  }

  /** @param {Edit[]} edits @param {Reading[]} readings @param {Set<Edit>} skipped */
  #note(edits, readings, skipped = new Set()) {
    for (const [position, { now, text, same, problem, conflict, displaces }] of readings.entries()) {
      const edit = edits[position];
      if (this.at(edit.id, edit.column) !== edit || skipped.has(edit)) continue;
      if (same) this.cells.delete(keyOf(edit.id, edit.column));
      edit.was ??= now;
      edit.shown = text ?? undefined;
      edit.displaces = displaces;
      edit.problem = problem ?? undefined;
      edit.theirs = conflict ? (now ?? "") : undefined;
    }
  }
}
