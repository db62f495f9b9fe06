// A file's own text, for what no form can mend.

import { get } from "../api.js";
import { h } from "../dom.js";
import { complain } from "../notices.js";
import { save, store } from "../store.js";
import { dialog } from "../widgets.js";

/** @param {string} file @param {number | null} line */
export async function editSource(file, line) {
  const seen = store.seen;
  const text = await get("source", { file }).catch((error) => complain("This file cannot be opened", error));
  if (text === undefined) return;
  const area = h("textarea", { class: "source", "aria-label": "Source", spellcheck: "false", wrap: "off" });
  area.value = text;
  dialog(file, "Save", [area], () => save(`Edit ${file}`, [{ op: "source", file, text: area.value }], seen));
  const above = text.split("\n").slice(0, (line ?? 1) - 1);
  const start = above.reduce((sum, one) => sum + one.length + 1, 0);
  area.setSelectionRange(start, start);
  area.scrollTop = (above.length - 4) * parseFloat(getComputedStyle(area).lineHeight);
}
