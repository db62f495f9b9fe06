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
 * @property {(text: string) => unknown} [commit] Saves a text to the target.
 * @property {string} [sent] The text that was last given to `commit`.
 * @property {{ error: unknown, choices: Child[], isConflict: boolean }} [refusal]
 */

/** @type {Set<Pending>} */
const all = new Set();

export const hooks = { redraw: async () => {} };

/** Names a field of a record. Entries of lists can move, so each on the way counts by its texts too.
 * @param {Target} target */
export function idOf({ subject, path }) {
  /** @type {Json[]} */
  const names = [];
  /** @type {Json | undefined} */
  let value = subject.was;
  for (const step of path) {
    value = value && typeof value === "object" ? /** @type {Record<string, Json>} */ (value)[step] : null;
    if (typeof step === "number" && value && typeof value === "object")
      names.push(Object.values(value).filter((one) => typeof one === "string"));
  }
  return JSON.stringify([subject.record, path, names]);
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
  const { target, text, commit, refusal } = pending;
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
      text !== undefined && [" as ", h("code", {}, text || "an empty text")],
      refusal && explanation(refusal.error),
    ),
    h("div", { class: "actions" }, choices),
  );
}

/** Puts typing back into its boxes, and says of each entry that it is not saved. */
export function showPending() {
  for (const old of document.querySelectorAll("main .pending")) old.remove();
  const elsewhere = [];
  for (const pending of all) {
    const box = visible(pending.target, ":is(input, textarea)");
    if (box && isBox(box) && pending.text !== undefined) {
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
