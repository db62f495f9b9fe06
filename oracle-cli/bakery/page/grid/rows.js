// The rows of a grid, fetched a page at a time as they come into view.

/** @import { GridRow, Params, Views } from "../types.js" */
import { get, Refusal } from "../api.js";

const PAGE = 100;
/** The pages beyond this many are dropped, oldest first. */
const MOST_PAGES = 60;
/** While the scroll bar is dragged, the pages that it only passes are not fetched. */
const MOST_REQUESTS = 2;

export class Rows {
  /** @type {Map<number, GridRow[]>} */
  #pages = new Map();
  /** @type {Set<number>} */
  #asked = new Set();
  #underWay = 0;
  revision = 0;
  total = 0;
  abstracts = 0;

  /** @param {Params} search @param {string[]} keys The columns of each row's cells. */
  constructor(search, keys) {
    /** @type {Params} */
    this.search = { ...search, columns: keys.join() };
    this.keys = keys;
  }

  /** Fetches the rows from `first` on, and gives the position of the record `id`. @param {number} first */
  async open(first, id = "") {
    const page = Math.floor(first / PAGE);
    const answer = await get("grid", { ...this.search, id, offset: page * PAGE, limit: 2 * PAGE });
    ({ revision: this.revision, total: this.total, abstracts: this.abstracts } = answer);
    this.#pages.set(page, answer.rows.slice(0, PAGE)).set(page + 1, answer.rows.slice(PAGE));
    return answer.position;
  }

  /** @param {number} position */
  at(position) {
    return this.#pages.get(Math.floor(position / PAGE))?.[position % PAGE];
  }

  /** Fetches what is missing from `first` to `last`. @param {number} first @param {number} last @param {() => void} arrived */
  need(first, last, arrived) {
    for (let page = Math.floor(Math.max(0, first) / PAGE); page * PAGE <= Math.min(last, this.total - 1); page++) {
      if (this.#pages.has(page) || this.#asked.has(page) || this.#underWay === MOST_REQUESTS) continue;
      this.#asked.add(page);
      this.#underWay++;
      void this.#fetch(page).then(arrived);
    }
  }

  /** A page that fails, or is of another revision, stays blank. The grid is then drawn anew. @param {number} page */
  async #fetch(page) {
    const answer = await get("grid", { ...this.search, offset: page * PAGE, limit: PAGE }).catch(() => null);
    this.#underWay--;
    if (answer?.revision !== this.revision) return;
    this.#asked.delete(page);
    this.#pages.set(page, answer.rows);
    if (this.#pages.size > MOST_PAGES) this.#pages.delete(this.#pages.keys().next().value ?? 0);
  }

  /** The rows from `first` to `last`, with only the cells of these columns.
   * @param {number} first @param {number} last @param {string[]} keys @returns {Promise<GridRow[]>} */
  async range(first, last, keys) {
    const positions = keys.map((key) => this.keys.indexOf(key));
    const rows = [];
    for (let position = first; position <= last; position++) {
      const row = this.at(position);
      if (!row) break;
      rows.push({ ...row, cells: positions.map((at) => row.cells[at]) });
    }
    if (rows.length === last - first + 1) return rows;
    /** @type {Views["grid"]} */
    const answer = await get("grid", { ...this.search, only: `${keys},`, offset: first, limit: last - first + 1 });
    if (answer.revision !== this.revision) throw new Refusal("the content has just changed; look at it, and try again");
    return answer.rows;
  }
}
