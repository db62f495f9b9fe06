// Typing that is not saved yet, and saves that were refused. Each belongs to one field of one record,
// and stays until it is saved or discarded: at its field if that is on the screen, or else in a tray.

/** @import { Json, Target } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { h, isBox } from "./dom.js";
import { explanation, setTray } from "./notices.js";
import { recordLink } from "./route.js";
import { button } from "./widgets.js";

/**
 * @typedef {object} Pending
 * @property {Target} target With the record as it was when the typing began.
 * @property {string} [text] What is typed.
 * @property {string} [chosen] The value that was asked for, where none was typed.
 * @property {(text: string) => unknown} [commit] Saves a text to the target.
 * @property {string} [sent] The text that was last given to `commit`.
 * @property {{ error: unknown, choices: Child[], isConflict: boolean }} [refusal]
 */

/** @type {Set<Pending>} */
const all = new Set();

/** `gridNotices` tells of the cells that wait in grids which are not on the screen. */
export const hooks = { redraw: async () => {}, gridNotices: () => /** @type {HTMLElement[]} */ ([]) };

/** @param {Json | undefined} value @param {string | number} step @returns {Json | undefined} */
function member(value, step) {
  return value && typeof value === "object" ? /** @type {Record<string, Json>} */ (value)[step] : undefined;
}

/** What tells an entry of a list from the others: its texts, such as the prefab that it names, or else its value.
 * @param {Json | undefined} entry */
function nameOf(entry) {
  const isGroup = entry && typeof entry === "object";
  return JSON.stringify(isGroup ? Object.values(entry).filter((one) => typeof one === "string") : entry);
}

/** Names a field of a record. An entry of a list can move, so it counts by its name, and its rank among namesakes.
 * @param {Target} target */
export function idOf({ subject, path }) {
  /** @type {Json | undefined} */
  let value = subject.was;
  const steps = path.map((step) => {
    const list = value;
    value = member(list, step);
    if (typeof step !== "number" || !Array.isArray(list)) return step;
    const name = nameOf(value);
    return [name, list.slice(0, step).filter((other) => nameOf(other) === name).length];
  });
  return JSON.stringify([subject.record, ...steps]);
}

/** Records a value that this tab has saved, so that its next change is not taken for a conflict with that.
 * @param {Target} target @param {Json} value */
export function remember(target, value) {
  // The entries that wait may have been typed into an earlier drawing of the record.
  const { record } = target.subject;
  const others = [...all].map((pending) => pending.target.subject).filter((one) => `${one.record}` === `${record}`);
  const id = idOf(target);
  const subjects = [...new Set([target.subject, ...others])].filter((subject) => idOf({ ...target, subject }) === id);
  for (const { was } of subjects) {
    const holder = target.path.slice(0, -1).reduce(member, was);
    if (holder && typeof holder === "object") Object.assign(holder, { [target.path.at(-1) ?? ""]: value });
  }
}

/** After an undo, the values that waiting entries started from are this tab's own doing, and no conflict. */
export function startAfresh() {
  for (const pending of all) if (pending.refusal) pending.commit = undefined;
}

/** @param {Target} target */
export function pendingAt(target) {
  return [...all].find((pending) => idOf(pending.target) === idOf(target));
}

/** The target's entry, which is made if there is none. @param {Target} target */
export function track(target) {
  const pending = pendingAt(target) ?? { target };
  all.add(pending);
  return pending;
}

/** @param {Target} target @param {string} text @param {(text: string) => unknown} commit */
export function typed(target, text, commit) {
  const pending = track(target);
  // Who types on after seeing the other value has chosen to replace it.
  if (!pending.commit || pending.refusal?.isConflict) Object.assign(pending, { target, commit, refusal: undefined });
  pending.text = text;
}

/** Ends an entry whose save went through, unless more has been typed since. @param {Pending} pending */
export function settle(pending) {
  if (pending.text === pending.sent) all.delete(pending);
  pending.refusal = pending.sent = undefined;
}

/** An earlier save of the same field may have ended the entry meanwhile. @param {Pending} pending @param {Pending["refusal"]} refusal */
export function refuse(pending, refusal) {
  all.add(pending);
  pending.refusal = refusal;
}

/** @param {Pending} pending */
export function forget(pending) {
  all.delete(pending);
}

/** @param {Pending} pending */
export function discard(pending) {
  forget(pending);
  return hooks.redraw();
}

export function hasPending() {
  return all.size > 0;
}

/** @param {Target} target @param {string} selector */
function visible(target, selector = "") {
  const found = document.querySelectorAll(`${selector}[data-at="${CSS.escape(idOf(target))}"]`);
  return [...found].find((element) => element.checkVisibility());
}

/** The row of the field, or else of the nearest value around it. @param {Target} target */
function holder({ subject, path }) {
  for (let length = path.length; length > 0; length--) {
    const found = visible({ subject, path: path.slice(0, length) })?.closest(".row, .group");
    if (found) return found;
  }
  return null;
}

/** @param {Pending} pending @param {boolean} isInTray */
function notice(pending, isInTray) {
  const { target, text, chosen, commit, refusal } = pending;
  const value = text ?? chosen;
  const [table, id] = target.subject.record ?? ["", ""];
  const record = isInTray && [" of ", h("a", { href: recordLink(table, id) }, id || "the registry")];
  const choices = refusal?.choices ?? [
    button("Save", () => commit?.(text ?? "")),
    button("Discard", () => discard(pending)),
  ];
  return h(
    "div",
    {
      class: "notice bad pending",
      role: "alert",
      // The box keeps the focus, so that choosing does not save what it holds.
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
    },
    h(
      "div",
      {},
      h("strong", {}, "Not saved: "),
      h("code", {}, target.path.join(".")),
      record,
      value !== undefined && [" as ", h("code", {}, value || "an empty text")],
      refusal && explanation(refusal.error),
    ),
    h("div", { class: "actions" }, choices),
  );
}

/** Puts typing back into its boxes, and says of each entry that it is not saved. */
export function showPending() {
  for (const old of document.querySelectorAll("main .pending")) old.remove();
  const elsewhere = hooks.gridNotices();
  for (const pending of all) {
    const box = visible(pending.target, ":is(input:not([type=range]), textarea)");
    // What is on its way into a list has left the box, which is free for the next name.
    const isAdded = !!box?.closest(".chips") && pending.sent === pending.text && !pending.refusal;
    if (box && isBox(box) && pending.text !== undefined && !isAdded) {
      if (box.value !== pending.text) box.value = pending.text;
      if (pending.sent === pending.text) box.defaultValue = pending.text;
      box.ariaInvalid = String(!!pending.refusal);
    }
    const isUnderWay = pending.sent === pending.text || box === document.activeElement;
    if (!pending.refusal && isUnderWay) continue;
    const row = holder(pending.target);
    if (row) row.after(notice(pending, false));
    else elsewhere.push(notice(pending, true));
  }
  setTray(elsewhere);
}
