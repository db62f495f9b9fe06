// Typing in a cell. One text box lies over the cursor at all times, so that it gets every letter, also from an input method.

/** @import { Type } from "../types.js" */
/** @import { Grid } from "./grid.js" */
import { get } from "../api.js";
import { h } from "../dom.js";
import { complain, tell } from "../notices.js";
import { labelOf } from "./columns.js";

/**
 * @typedef {object} Typed
 * @property {string} [id] Unknown while the row is being fetched.
 * @property {string} column
 * @property {string | null} was
 * @property {string} text
 * @property {boolean} follows
 * @property {boolean} keepsArrows Whether the arrow keys move the caret, and not the cursor.
 */

const MOST_CHOICES = 8;

/** The names that can stand in a cell, each with its title. @param {Type} type @param {string} typed @param {boolean} parents */
async function choicesFor(type, typed, parents) {
  const inner = type.kind === "list" ? type.of : type;
  if (inner.kind === "enum")
    return inner.values.filter((name) => name.toLowerCase().includes(typed.toLowerCase())).map((name) => [name, ""]);
  if (inner.kind !== "ref") return [];
  const { tables, by, byKey } = inner;
  return get("choices", { tables: tables.join(), by, byKey, parents, q: typed }).catch(() => []);
}

export class Typing {
  box = h("textarea", {
    rows: 1,
    spellcheck: "false",
    autocomplete: "off",
    "data-key": "cell",
    "aria-activedescendant": "cursor",
  });
  #list = h("div", { class: "choices", role: "listbox" });
  element = h("div", { class: "cell-editor" }, this.box, this.#list);
  #latestOffer = 0;
  #grid;

  /** @param {Grid} grid */
  constructor(grid) {
    this.#grid = grid;
    this.box.addEventListener("input", () => {
      if (!grid.place.typing && !this.#begin(false)) return;
      this.#took(this.box.value);
    });
    // Neither a redraw nor a switch to another window is a decision to leave the cell.
    this.box.addEventListener("blur", () =>
      setTimeout(() => grid.isConnected && document.activeElement !== this.box && this.commit()),
    );
    this.#list.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (event.target instanceof Element) this.#choose(event.target.closest("[role=option]"));
      void this.commit();
    });
  }

  /** Starts from the text that the cell has. */
  edit() {
    const { cell, text } = this.#grid.active;
    if (!cell || !this.#begin(true)) return;
    this.box.value = text;
    this.#took(this.box.value, "");
  }

  /** Goes on with what was typed before the page was drawn anew. */
  resume() {
    const { place, active } = this.#grid;
    this.box.value = place.typing?.text ?? "";
    if (place.typing && (place.typing.id !== active.row?.id || place.typing.column !== active.column.key))
      void this.commit();
  }

  /** Puts the box over the cursor. */
  place() {
    const grid = this.#grid;
    const [{ cursor, typing }, { row, column }] = [grid.place, grid.active];
    this.element.classList.toggle("is-typing", !!typing);
    this.element.style.setProperty("--row", String(cursor.row));
    this.element.style.left = `${grid.leftOf(cursor.column)}px`;
    this.element.style.minWidth = `${grid.widthOf(cursor.column)}px`;
    this.box.ariaLabel = `${labelOf(column.key)} of ${row?.id ?? "no record"}`;
  }

  async commit() {
    const { place, rows, edits } = this.#grid;
    const { typing, cursor } = place;
    if (!typing) return;
    this.#choose(this.#list.querySelector("[aria-selected=true]"));
    this.cancel();
    try {
      const id = typing.id ?? (await rows.range(cursor.row, cursor.row, []))[0].id;
      edits.put([{ id, column: typing.column, text: typing.text, was: typing.was, follows: typing.follows }]);
    } catch (error) {
      complain(`“${typing.text}” was not entered`, error);
    }
  }

  cancel() {
    this.#grid.place.typing = null;
    this.#latestOffer++;
    this.box.value = "";
    this.#list.replaceChildren();
    this.place();
  }

  /** @param {string} text */
  insert(text) {
    this.box.setRangeText(text, this.box.selectionStart, this.box.selectionEnd, "end");
    this.#took(this.box.value);
  }

  /** Marks the next or the previous choice, and tells whether there are any. @param {number} move */
  moveAmongChoices(move) {
    const options = [...this.#list.children];
    const from = options.findIndex((option) => option.ariaSelected === "true");
    const to = from < 0 && move < 0 ? options.length - 1 : (from + move + options.length) % options.length;
    for (const [at, option] of options.entries()) option.ariaSelected = String(at === to);
    return options.length > 0;
  }

  /** Tells whether the cell can be typed in. @param {boolean} keepsArrows */
  #begin(keepsArrows) {
    const grid = this.#grid;
    const { row, column, cell } = grid.active;
    if (!column.key || row?.editable === false || !grid.rows.total) {
      this.box.value = "";
      if (row)
        tell(column.key ? `${row.id} has no page or CSV row, so it is not edited here` : "Use Rename to change an id");
      return false;
    }
    // The selection stays, so that Ctrl+Enter can fill it.
    const [was, follows] = [cell?.text ?? null, cell?.origin !== "own"];
    grid.place.typing = { id: row?.id, column: column.key, was, follows, text: "", keepsArrows };
    this.place();
    return true;
  }

  /** @param {string} text @param {string} name The name that is being typed, which in a list is the last. */
  #took(text, name = text.split(/[|,;]/).at(-1)?.trim() ?? "") {
    const { place, active } = this.#grid;
    if (place.typing) place.typing.text = text;
    for (const option of this.#list.children) option.ariaSelected = "false";
    const own = ++this.#latestOffer;
    void choicesFor(active.column.type, name, active.column.key === "inherits").then((choices) => {
      if (own !== this.#latestOffer) return;
      const option = (/** @type {string[]} */ [value, title]) =>
        h(
          "div",
          { role: "option", "data-value": value },
          value,
          title !== value && h("span", { class: "quiet" }, title),
        );
      const isComplete = choices.length === 1 && choices[0][0] === name;
      this.#list.replaceChildren(...choices.slice(0, isComplete ? 0 : MOST_CHOICES).map(option));
    });
  }

  /** @param {Element | null} option */
  #choose(option) {
    const { place, active } = this.#grid;
    const value = option?.getAttribute("data-value");
    if (!place.typing || !value) return;
    const earlier = active.column.type.kind === "list" ? place.typing.text.replace(/[^|,;]*$/, "") : "";
    place.typing.text = earlier + value;
    this.#list.replaceChildren();
  }
}
