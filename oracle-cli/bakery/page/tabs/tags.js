// Tags by category.

/** @import { Change, Content, Detail, Route, Row } from "../types.js" */
import { get } from "../api.js";
import { h } from "../dom.js";
import { at, brief, fieldOf } from "../form/values.js";
import { recordActions } from "../record/actions.js";
import { inspector } from "../record/inspector.js";
import { amended, link } from "../route.js";
import { save } from "../store.js";
import {
  badge,
  button,
  counted,
  dialog,
  dot,
  empty,
  labelled,
  lookUp,
  pane,
  searchBox,
  select,
  words,
} from "../widgets.js";

/** The tags that a project can start from. @type {[category: string, color: string, ids: string[]][]} */
const DEFAULT_SET = [
  ["functional", "#4CAF50", ["interactable", "destructible", "harvestable", "npc"]],
  ["visual", "#9C5FD0", ["animated", "static", "particle-emitter", "lod-enabled"]],
  ["physics", "#2196F3", ["solid", "trigger", "kinematic", "ragdoll"]],
  ["performance", "#FF9800", ["gpu-instanced", "batched", "lightweight", "heavy"]],
  ["semantic", "#E5534B", ["friendly", "hostile", "neutral", "quest-related"]],
];

/** What some of those say besides. @type {Record<string, [string, boolean | string[]][]>} */
const DEFAULT_VALUES = {
  interactable: [["isSystemTag", true]],
  solid: [
    ["isSystemTag", true],
    ["incompatibleTags", ["trigger"]],
  ],
  trigger: [["isSystemTag", true]],
};

/**
 * @param {string} id @param {string} category @param {string} color
 * @param {[string, boolean | string[]][]} more @returns {Change}
 */
function creation(id, category, color, more = []) {
  return {
    op: "create",
    table: "tags",
    id,
    values: [["displayName", words(id)], ["category", category], ["editorColor", color], ...more],
  };
}

/** @param {string[]} categories */
function newTag(categories) {
  const [id, color] = [h("input", { type: "text", required: true }), h("input", { type: "color", value: "#d9822b" })];
  const category = select(
    "Category",
    categories.map((name) => [name, words(name)]),
    categories[0],
    () => {},
  );
  dialog(
    "New tag",
    "Create",
    [labelled("Id", id), labelled("Category", category), labelled("Colour", color)],
    async () => {
      const own = id.value.trim();
      const isSaved = await save(`Create the tag ${own}`, [
        creation(own, category.value.toLowerCase(), color.value.toUpperCase()),
      ]);
      if (isSaved) location.hash = link("tags", own);
      return isSaved;
    },
  );
}

/** @param {Content} content @param {Detail} detail */
function actions(content, detail) {
  const { id, value, editable } = detail;
  const [uses, isSystem] = [lookUp(content.tags, id) ?? 0, at(value, "isSystemTag").value === true];
  const remove = async () =>
    (await save(`Remove the tag ${id}`, [{ op: "deleteTag", id }])) && (location.hash = link("tags"));
  const title = isSystem ? "A system tag cannot be removed" : editable ? null : "This tag is declared in Rust";
  return [
    h("a", { class: "button", href: link("prefabs", "", { tag: id }) }, counted(uses, "prefab")),
    ...recordActions(detail).slice(0, -1),
    button("Remove", remove, { class: "danger", disabled: !!title, title }),
  ];
}

/** @param {Content} content @param {Route} route */
export async function tags(content, route) {
  const { rows } = await get("list", {
    table: "tags",
    q: route.params.q,
    limit: content.tables[1].count + content.tables[1].abstracts,
  });
  const { type } = fieldOf(content, content.tables[1].message, "category");
  const categories = type.kind === "enum" ? type.values : [];
  const groups = Map.groupBy(
    rows.toSorted((a, b) => categories.indexOf(brief(a.cells.category)) - categories.indexOf(brief(b.cells.category))),
    ({ cells }) => brief(cells.category),
  );
  const chosen = route.id || [...groups.values()][0]?.[0].id;
  const item = (/** @type {Row} */ { id, cells }) =>
    h(
      "a",
      {
        class: "item",
        href: amended({}, id),
        "data-row": true,
        "data-key": `row ${id}`,
        "aria-current": id === chosen,
      },
      dot(brief(cells.editorColor)),
      h("span", { class: "title grow" }, id),
      cells.isSystemTag === true && h("span", { class: "quiet" }, "system"),
      badge(lookUp(content.tags, id) ?? 0),
    );
  const lacking = DEFAULT_SET.flatMap(([category, color, ids]) =>
    ids
      .filter((id) => !Object.hasOwn(content.tagColors, id))
      .map((id) => creation(id, category, color, DEFAULT_VALUES[id])),
  );
  const addDefaults = () =>
    button("Add the default set", () => save(`Add ${counted(lacking.length, "default tag")}`, lacking), {
      disabled: !lacking.length,
    });
  const list = h(
    "section",
    { class: "list" },
    h(
      "div",
      { class: "tools" },
      searchBox("Search tags"),
      h("span", { class: "grow" }),
      addDefaults(),
      button("New", () => newTag(categories), { class: "primary", "aria-label": "New tag" }),
    ),
    pane(
      "tags",
      [...groups].flatMap(([category, own]) => [
        h("h2", {}, words(category)),
        h("nav", { "aria-label": words(category) }, own.map(item)),
      ]),
    ),
  );
  const detail = chosen
    ? await inspector(content, route, "tags", chosen, { actions: (_, own) => actions(content, own) })
    : empty(content.tables[1].count ? "No tag matches" : "No tags yet", "Make one, or start from the default set.");
  return h("div", { class: "split" }, list, detail);
}
