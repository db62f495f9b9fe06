// A set of names, such as a prefab's tags, with a box to add one.

/** @import { Detail, Subject } from "../types.js" */
import { h } from "../dom.js";
import { edit } from "../store.js";
import { iconButton, tagChip } from "../widgets.js";
import { textBox, withChoices } from "./controls.js";
import { row } from "./form.js";
import { at, brief, fieldOf } from "./values.js";

/** The tags that the page takes away from those that it inherits. @param {Subject} subject @param {Detail} detail */
function removedTags(subject, detail) {
  return detail.removedTags.map((tag) => {
    const revert = () => edit(subject, ["tagOverrides", "removeTags", tag], "remove");
    const chip = tagChip(subject.content, tag, subject.editable && iconButton("↺", `Stop removing ${tag}`, revert));
    chip.classList.add("removed");
    chip.title = "Taken away here, under tagOverrides.removeTags";
    return chip;
  });
}

/** @param {Subject} subject @param {Detail} detail @param {"tags" | "labels" | "incompatibleTags"} name */
export function chips(subject, detail, name) {
  const [{ content, editable }, holdsTags, target] = [subject, name !== "labels", { subject, path: [name] }];
  const all = (at(detail.value, name).items ?? []).map(({ value, origin }) => {
    const [text, isOwn] = [brief(value), origin?.record === detail.id];
    const remove =
      editable &&
      (isOwn || holdsTags) &&
      iconButton("×", `Remove ${text}`, () => edit(subject, [name, text], "remove"));
    const chip = holdsTags ? tagChip(content, text, remove) : h("span", { class: "chip" }, text, remove);
    chip.classList.toggle("inherited", !isOwn);
    chip.title = isOwn ? "Set here" : `From ${origin?.record ?? origin?.file ?? "the registry"}`;
    return chip;
  });
  const add = (/** @type {string} */ text) => edit(subject, [name], { add: text.trim() });
  const box = textBox({ label: `Add to ${name}`, target }, "", add, "+ Add");
  const adder = holdsTags ? withChoices(box, { kind: "ref", tables: ["tags"] }) : box;
  return row(
    target,
    fieldOf(content, detail.message, name),
    h("div", { class: "chips" }, all, name === "tags" && removedTags(subject, detail), editable && adder),
  );
}
