// Making a prefab, and changing the pool settings of many.

/** @import { Change, Content, Json, Params, Values } from "../types.js" */
import { allIds } from "../api.js";
import { h } from "../dom.js";
import { withChoices } from "../form/controls.js";
import { fieldOf, number } from "../form/values.js";
import { complain } from "../notices.js";
import { current, link } from "../route.js";
import { save } from "../store.js";
import { counted, dialog, labelled, select, words } from "../widgets.js";

/** @param {Content} content */
export function newPrefab(content, parentId = "", isComposite = false) {
  const [id, name] = [h("input", { type: "text", required: true }), h("input", { type: "text" })];
  const [parent, part] = [h("input", { type: "text", value: parentId }), h("input", { type: "text", required: true })];
  const { type } = fieldOf(content, content.tables[0].message, "category");
  const category = select(
    "Category",
    [["", "As its parent"], ...(type.kind === "enum" ? type.values : []).map((one) => [one, words(one)])],
    "",
    () => {},
  );
  const body = [
    labelled("Id", id),
    labelled("Display name", name),
    labelled("Parent", withChoices(parent, { kind: "ref", tables: ["prefabs"], parents: true })),
    labelled("Category", category),
    isComposite && labelled("First part", withChoices(part, { kind: "ref", tables: ["prefabs"] })),
  ];
  dialog(isComposite ? "New composite" : "New prefab", "Create", body, async () => {
    /** @type {Values} */
    const values = [
      ["inherits", parent.value],
      ["displayName", name.value],
      ["category", category.value],
      ["attachments", part.value && [{ attachmentPrefabId: part.value }]],
    ];
    const own = id.value.trim();
    const isSaved = await save(`Create ${own}`, [
      { op: "create", table: "prefabs", id: own, values: values.filter(([, value]) => value) },
    ]);
    if (isSaved) location.hash = link(isComposite ? "composites" : "prefabs", own, { as: current().params.as });
    return isSaved;
  });
}

/** For every prefab that the search finds, on whichever page of the list. @param {Params} search */
export async function bulkEdit(search) {
  const ids = await allIds(search).catch((error) => complain("The prefabs cannot be listed", error));
  if (!ids) return;
  const size = () => h("input", { type: "number", min: 0, placeholder: "Leave as it is" });
  const flag = (/** @type {string} */ label) =>
    select(
      label,
      [
        ["", "Leave as it is"],
        ["true", "Yes"],
        ["false", "No"],
      ],
      "",
      () => {},
    );
  const inputs = Object.entries({
    poolSize: size(),
    maxPoolSize: size(),
    prewarmOnLoad: flag("Prewarm on load"),
    pooled: flag("Pooled"),
  });
  const about = h(
    "p",
    { class: "quiet" },
    `${ids.slice(0, 6).join(", ")}${ids.length > 6 ? ", …" : "."} Either all are changed, or none is.`,
  );
  dialog(
    `Pool settings of ${counted(ids.length, "prefab")}`,
    "Apply",
    [about, ...inputs.map(([name, input]) => labelled(words(name), input))],
    () => {
      const changes = inputs
        .filter(([, input]) => input.value)
        .flatMap(([name, input]) => {
          /** @type {Json} */
          const set = input instanceof HTMLSelectElement ? input.value === "true" : number(input.value);
          return ids.map(
            (id) => /** @type {Change} */ ({ op: "value", record: ["prefabs", id], path: [name], action: { set } }),
          );
        });
      return save(`Pool settings of ${counted(ids.length, "prefab")}`, changes);
    },
  );
}
