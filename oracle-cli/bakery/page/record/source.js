// A file's own text, for what no form can mend.

import { get, Refusal } from "../api.js";
import { h } from "../dom.js";
import { complain } from "../notices.js";
import { save } from "../store.js";
import { button, dialog } from "../widgets.js";

/** @param {string} file @param {number | null} line */
export async function editSource(file, line) {
  const text = await get("source", { file }).catch((error) => complain("This file cannot be opened", error));
  if (text === undefined) return;
  const area = h("textarea", { class: "source", "aria-label": "Source", spellcheck: "false", wrap: "off" }, text);
  // The server merges what is typed with what has happened to this text on disk.
  let was = text;

  /** @param {unknown} error */
  const choices = (error) => {
    if (!(error instanceof Refusal && error.conflict && "merged" in error.conflict)) return [];
    const { merged, was: now } = error.conflict;
    const take = (/** @type {string} */ result) => () => {
      [area.value, was] = [result, now];
      area.form?.requestSubmit();
    };
    const side = (/** @type {string} */ title, /** @type {string} */ lines) =>
      h("div", {}, title, h("pre", {}, lines || "(removed)"));
    const clashes = merged.clashes.map(({ mine, theirs }) =>
      h("div", { class: "clash" }, side("Mine", mine), side("Theirs", theirs)),
    );
    return [...clashes, button("Keep mine", take(merged.mine)), button("Take theirs", take(merged.theirs))];
  };
  // The choices were worked out for the text as it was.
  area.addEventListener("input", () => area.form?.querySelector(".complaint:has(.clash)")?.replaceChildren());
  dialog(file, "Save", [area], () =>
    save(`Edit ${file}`, [{ op: "source", file, text: area.value, was }], { choices }),
  );

  const above = text.split("\n").slice(0, (line ?? 1) - 1);
  const start = above.reduce((sum, one) => sum + one.length + 1, 0);
  area.setSelectionRange(start, start);
  area.scrollTop = (above.length - 4) * parseFloat(getComputedStyle(area).lineHeight);
}
