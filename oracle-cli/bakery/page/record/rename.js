// Giving a record another id, with every reference to it.

/** @import { RenameReport } from "../types.js" */
import { post } from "../api.js";
import { h } from "../dom.js";
import { editsOf } from "../grid/edits.js";
import { complain, sentence } from "../notices.js";
import { amended, current } from "../route.js";
import { announce, attempt, tab } from "../store.js";
import { dialog, labelled } from "../widgets.js";

/** @param {RenameReport["left"]} left */
function leftOver(left) {
  const items = left.map(({ place, advice }) =>
    h("li", {}, h("div", {}, h("div", { class: "mono" }, place), sentence(advice))),
  );
  return [
    h("p", {}, "The rename cannot change these, so they are left to you. Press Rename again to go ahead."),
    h("ul", { class: "files referrers", "aria-label": "Left to change" }, items),
  ];
}

/** @param {string} table @param {string} old */
export async function renameRecord(table, old) {
  const box = h("input", { type: "text", required: true, value: old, autocomplete: "off" });
  const about = h(
    "p",
    { class: "quiet" },
    "Its file and every reference to it follow. The old id becomes an alias, so that saved games still find it.",
  );
  const left = h("div");
  /** The id for which the designer has seen what is left. */
  let previewed = "";
  dialog(`Rename ${old}`, "Rename", [labelled("New id", box), about, left], async () => {
    const id = box.value.trim();
    let isDone = false;
    const work = async () => {
      /** @type {RenameReport} */
      const report = await post("rename", { tab, table, old, new: id, confirmed: previewed === id });
      [isDone, previewed] = [report.done, id];
      if (!isDone) {
        document.querySelector("dialog[open] .complaint")?.replaceChildren();
        return left.replaceChildren(...leftOver(report.left));
      }
      announce(`Rename ${old} to ${id}`, report);
      editsOf(table).move(old, id);
    };
    await attempt(work, (error) => complain("Nothing was renamed", error));
    if (isDone) location.replace(amended(current().id === old ? {} : { q: "" }, id));
    return isDone;
  });
  box.select();
}
