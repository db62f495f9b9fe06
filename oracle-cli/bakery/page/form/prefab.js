// A prefab's form, in the order that a designer looks for things.

/** @import { Detail, Field, Subject } from "../types.js" */
import { h } from "../dom.js";
import { edit } from "../store.js";
import { button, card, iconButton, savingSelect } from "../widgets.js";
import { chips } from "./chips.js";
import { compose, fieldRow, form, group, members, origin } from "./form.js";
import { at, brief, fieldOf, isWritten, plain } from "./values.js";

/** @param {Subject} subject @param {Detail} detail */
function components(subject, detail) {
  const { content, editable } = subject;
  const all = content.messages[content.componentsMessage].fields;
  const valueOf = (/** @type {Field} */ field) => at(detail.value, "components", field.name);
  const groups = all
    .filter((field) => !valueOf(field).absent)
    .map((field) => {
      const [shown, path] = [valueOf(field), ["components", field.name]];
      const remove = editable && iconButton("×", `Remove ${field.name}`, () => edit(subject, path, "remove"));
      if (!shown.fields) return fieldRow(subject, field, shown, path, remove);
      const summary = [
        h("strong", { class: "name", title: field.doc }, field.name),
        h("span", { class: "gist" }, brief(plain(shown))),
        h("span", { class: "after" }, origin(subject, shown, path), remove),
      ];
      return group({ subject, path }, summary, isWritten(shown, detail.id), () => members(subject, field, shown, path));
    });
  const absent = all.filter((field) => valueOf(field).absent);
  const adder = savingSelect(
    "Add a component",
    [["", "+ Add a component"], ...absent.map(({ name }) => [name])],
    "",
    (name) => {
      adder.value = "";
      compose(subject, fieldOf(content, content.componentsMessage, name), (set) =>
        edit(subject, ["components", name], { set }),
      );
    },
    { class: "add" },
  );
  return card(
    "Components",
    groups,
    !all.length && h("p", { class: "quiet" }, "The game derives no components yet."),
    editable && absent.length > 0 && adder,
  );
}

/** @param {Subject} subject @param {Detail} detail */
export function attachments(subject, detail) {
  const field = fieldOf(subject.content, detail.message, "attachments");
  const element = { ...field, type: field.type.kind === "list" ? field.type.of : field.type };
  const rows = (at(detail.value, "attachments").items ?? []).map((shown, place) => {
    const own = { ...subject, editable: subject.editable && shown.origin?.record === detail.id };
    const remove =
      own.editable &&
      iconButton("×", `Remove attachment ${place + 1}`, () => edit(own, ["attachments", place], "remove"));
    return fieldRow(own, { ...element, name: `Part ${place + 1}` }, shown, ["attachments", place], remove);
  });
  const add = () => compose(subject, element, (value) => edit(subject, ["attachments"], { add: value }));
  return card("Attachments", rows, subject.editable && button("+ Attach a part", add, { class: "add" }));
}

/** A route that names its types gives a menu of them. @param {Subject} subject @param {Detail} detail */
function typeRow(subject, detail) {
  const { content } = subject;
  const values = content.routes.find(({ category }) => category === at(detail.value, "category").value)?.types;
  const name = values && (at(detail.value, "type").origin || !at(detail.value, "typeId").origin) ? "type" : "typeId";
  if (at(detail.value, name) !== detail.value.fields?.[name]) return null;
  const field = fieldOf(content, detail.message, name);
  const shown = at(detail.value, name);
  if (!values || name !== "type") return fieldRow(subject, field, shown, [name]);
  // It resolves to the enum value's full name, and the menu has the short ones.
  const endings = values.filter((short) => `_${brief(shown.value)}`.toLowerCase().endsWith(`_${short.toLowerCase()}`));
  const [value = shown.value] = endings.sort((a, b) => b.length - a.length);
  return fieldRow(subject, { ...field, type: { kind: "enum", values } }, { ...shown, value }, [name]);
}

/** @param {Subject} subject @param {Detail} detail */
export function prefabForm(subject, detail) {
  const rows = (/** @type {string[]} */ ...names) => form(subject, detail.message, detail.value, names);
  const variant = rows("variantName", "baseVariantId", "inheritanceMode", "preservation");
  return [
    card(
      "Identity",
      rows("displayName", "description", "category"),
      typeRow(subject, detail),
      chips(subject, detail, "tags"),
      chips(subject, detail, "labels"),
    ),
    components(subject, detail),
    card("Pool", rows("poolSize", "maxPoolSize", "prewarmOnLoad", "pooled")),
    card("Variant", rows("variantId", "isDefaultVariant", "fallbackVariantId"), variant),
    card("Asset and rendering", rows("assetPath", "addressableKey", "thumbnail", "layerSettings", "lod")),
    attachments(subject, detail),
    subject.content.tables.length > 4 && card("Linked rows", rows("data")),
  ];
}
