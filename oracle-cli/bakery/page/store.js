// Saving, undoing, and knowing which revision the page shows.

/** @import { Action, Change, Path, SaveReport, StepReport, Subject } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { call, post, Refusal } from "./api.js";
import { h } from "./dom.js";
import { complain, tell } from "./notices.js";
import { discard, hooks, refuse, remember, settle, startAfresh, track } from "./pending.js";
import { button } from "./widgets.js";

/** `drawn` is the revision on the screen. `seen` is that, or a later one that only this page's saves have made. */
export const store = { seen: 0, drawn: 0, redraw: () => hooks.redraw() };

/** Names this tab's history. It outlasts a reload, and the lock tells a duplicated tab to take another. */
export const tab = await new Promise((/** @type {(id: string) => void} */ resolve) => {
  const claim = (/** @type {string} */ id) =>
    navigator.locks.request(id, { ifAvailable: true }, (lock) => {
      if (!lock) return void claim(crypto.randomUUID());
      resolve((sessionStorage.tab = id));
      return new Promise(() => {});
    });
  void claim(sessionStorage.tab ?? crypto.randomUUID());
});

/** Saves run one after another, so that each knows of the one before. @type {Promise<unknown>} */
let queue = Promise.resolve();

/** Resolves once no save is under way. */
export async function saved() {
  for (let last; last !== queue;) await (last = queue);
}

/** Tells whether `work` went through. @param {() => Promise<unknown>} work @param {(error: unknown) => void} refused */
export function attempt(work, refused) {
  const done = queue.then(work).then(
    () => true,
    (error) => (refused(error), false),
  );
  queue = done;
  // A page that was drawn between two saves would show, and start from, values that are about to change.
  return done.finally(() => queue === done && store.redraw());
}

/** @param {string} name @param {Change[]} changes */
async function send(name, changes, seen = store.seen) {
  return announce(name, await post("save", { tab, name, changes, seen }));
}

/** Takes note of a save that went through. @param {string} name @param {SaveReport} report */
export function announce(name, report) {
  if (report.before === store.seen) store.seen = report.after;
  tell(report.before === report.after ? "Nothing to change" : `Saved: ${name}`);
  if (report.errors.length) complain("Saved, with errors", new Refusal("these are left to fix", report.errors));
  return report;
}

/** Makes all of the changes or none, and tells which.
 * @param {string} name @param {Change[]} changes
 * @param {{ seen?: number, choices?: (error: unknown) => Child[] }} options `choices` go below a refusal. */
export function save(name, changes, { seen, choices } = {}) {
  return attempt(
    () => send(name, changes, seen),
    (error) => complain("Nothing was saved", error, choices?.(error)),
  );
}

/** Changes one value. A refusal stays at its field, or in the dialog that asked.
 * @param {Subject} subject @param {Path} path @param {Action} action @returns {Promise<boolean>} */
export function edit(subject, path, action) {
  const { record, was, op = "value" } = subject;
  const verb = action === "revert" ? "Revert" : action === "remove" ? "Remove" : "add" in action ? "Add to" : "Set";
  const dialog = document.querySelector("dialog[open]");
  const pending = dialog ? null : track({ subject, path });
  const asked = typeof action === "string" ? undefined : "add" in action ? action.add : action.set;
  const chosen = typeof asked === "string" ? asked : JSON.stringify(asked);
  if (pending) Object.assign(pending, { sent: pending.text, chosen });

  const work = async () => {
    const name = `${verb} ${path.join(".")} of ${record?.[1] ?? "the registry"}`;
    const { value } = await send(name, [{ op, record, path, action, was }]);
    if (verb === "Set" || verb === "Revert") remember({ subject, path }, op === "value" ? value : (asked ?? null));
    if (pending) settle(pending);
  };
  /** @param {unknown} error */
  const refused = (error) => {
    const conflict = error instanceof Refusal && error.conflict && "path" in error.conflict ? error.conflict : null;
    const giveUp = () => (pending ? discard(pending) : dialog instanceof HTMLDialogElement && dialog.close());
    const keepMine = async () => {
      if (!conflict) return;
      const fresh = { ...subject, was: conflict.was };
      if (pending) pending.target = { subject: fresh, path: conflict.path };
      if ((await edit(fresh, conflict.path, action)) && !pending) giveUp();
    };
    const choices = conflict
      ? [
          h("span", { class: "grow" }, "Theirs: ", h("code", {}, JSON.stringify(conflict.theirs))),
          button("Keep mine", keepMine),
          button("Take theirs", giveUp),
        ]
      : pending
        ? [button("Try again", () => edit(subject, path, action)), button("Discard", giveUp)]
        : [];
    if (pending) refuse(pending, { error, choices, isConflict: !!conflict });
    else complain("Nothing was saved", error, choices);
  };
  return attempt(work, refused);
}

/** Undoes or redoes this tab's latest step that still can be. @param {"undo" | "redo"} direction */
export function step(direction) {
  const done = direction === "undo" ? "Undone" : "Redone";
  const work = async () => {
    /** @type {StepReport} */
    const { name, passedOver } = await (await call(direction, { tab }, { method: "POST" })).json();
    for (const one of passedOver)
      complain(
        `Passed over “${one.name}”, which cannot be ${done.toLowerCase()}`,
        new Refusal(one.message, one.diagnostics),
      );
    if (name !== null) startAfresh();
    tell(name === null ? `Nothing to ${direction}` : `${done}: ${name}`);
  };
  return attempt(work, (error) => complain(`Nothing was ${done.toLowerCase()}`, error));
}
