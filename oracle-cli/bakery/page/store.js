// Saving, undoing, and knowing which revision the page shows.

/** @import { Action, Change, Path, Subject } from "./types.js" */
import { call } from "./api.js";
import { complain, tell } from "./notices.js";

/** `seen` is the revision on the screen. The server refuses a save to a file that has changed since.
 * It moves on with the page's own saves, and `drawn` only once their result shows. */
export const store = { seen: 0, drawn: 0, redraw: async () => {} };

/** Saves run one after another, so that each knows of the one before. @type {Promise<unknown>} */
let queue = Promise.resolve();

/** The revision of the last save that may have moved a list's entries. */
let shifted = 0;

/** @param {string} failure @param {() => Promise<void>} work */
function attempt(failure, work) {
  const done = queue.then(work).then(
    () => true,
    (error) => (complain(failure, error), false),
  );
  queue = done;
  return done.finally(store.redraw);
}

/** Makes all of the changes or none, and tells which. @param {string} name @param {Change[]} changes @param {number} [seen] */
export function save(name, changes, seen) {
  const { drawn } = store;
  const values = changes.filter((change) => change.op === "value");
  return attempt("Nothing was saved", async () => {
    if (shifted > drawn && values.some(({ path }) => path.some((step) => typeof step === "number")))
      throw new Error("The list was still changing. Try again.");
    const body = JSON.stringify({ name, changes, seen: seen ?? store.seen });
    const response = await call("save", {}, { method: "POST", headers: { "content-type": "application/json" }, body });
    const [before, after] = await response.json();
    if (before === store.seen) store.seen = after;
    if (values.some(({ action }) => typeof action === "string")) shifted = after;
    tell(before === after ? "Nothing to change" : `Saved: ${name}`);
  });
}

/** @param {Subject} subject @param {Path} path @param {Action} action */
export function edit({ record }, path, action) {
  const verb = action === "revert" ? "Revert" : action === "remove" ? "Remove" : "add" in action ? "Add to" : "Set";
  return save(`${verb} ${path.join(".")} of ${record?.[1] ?? "the registry"}`, [{ op: "value", record, path, action }]);
}

export function undo() {
  return attempt("Nothing was undone", async () => {
    await call("undo", {}, { method: "POST" });
    tell("Undone");
  });
}
