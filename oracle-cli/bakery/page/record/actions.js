// Making, copying and deleting a record of any table.

/** @import { Change, Column, Detail, Views } from "../types.js" */
/** @import { Child } from "../dom.js" */
import { get, Refusal } from "../api.js";
import { h } from "../dom.js";
import { withChoices } from "../form/controls.js";
import { at, brief } from "../form/values.js";
import { labelOf } from "../grid/columns.js";
import { run } from "../grid/commands.js";
import { editsOf } from "../grid/edits.js";
import { amended, current, recordLink } from "../route.js";
import { save } from "../store.js";
import { button, counted, dialog, labelled, select } from "../widgets.js";

/** Each record to delete is asked for its referrers, which bounds how many go at once. */
const MOST_DELETED = 200;

/** The buttons for a record that is shown in a form. Delete is the last. @param {Detail} detail */
export function recordActions({ table, id, editable }) {
  return [
    button("Duplicate", () => run(() => duplicateRecord(table, id))),
    button("Delete", () => run(() => deleteRecords(table, [id])), { class: "danger", disabled: !editable }),
  ];
}

/** A control for the text of one cell. @param {Column} column @param {string} value @param {boolean} required */
function cellControl({ key, type }, value, required) {
  const names = type.kind === "enum" ? type.values : type.kind === "bool" ? ["true", "false"] : null;
  if (names) {
    const menu = select(labelOf(key), [[""], ...names.map((name) => [name])], value, () => {}, { required });
    return { key, input: menu, row: labelled(labelOf(key), menu) };
  }
  const input = h("input", { type: "text", value, required, autocomplete: "off", "aria-label": labelOf(key) });
  const inner = type.kind === "list" ? type.of : type;
  const control = inner.kind === "ref" ? withChoices(input, { ...inner, parents: key === "inherits" }) : input;
  return { key, input, row: labelled(labelOf(key), control) };
}

/** Asks for the id of a new record and for some of its cells, and then shows the record.
 * @param {string} title @param {Views["columns"]} schema
 * @param {object} form
 * @param {string} form.id
 * @param {(column: Column) => boolean | undefined} form.isAsked
 * @param {(column: Column) => string} form.valueOf
 * @param {boolean} form.offersAll Whether the other columns are offered too, folded away.
 * @param {Child} [form.note]
 * @param {(id: string, cells: string[][]) => Promise<boolean>} form.submit */
function askForRecord(title, { columns, idParts }, { id, isAsked, valueOf, offersAll, note, submit }) {
  const idBox = h("input", { type: "text", required: true, value: id, autocomplete: "off" });
  /** @type {(key: string) => Column} */
  const columnOf = (key) => columns.find((column) => column.key === key) ?? { key, type: { kind: "text" } };
  const parts = idParts.map(columnOf).map((column) => cellControl(column, valueOf(column), true));
  const rest = columns.filter(({ key, part }) => !part && !idParts.includes(key));
  const asked = rest.filter(isAsked).map((column) => cellControl(column, valueOf(column), false));
  const others = rest.filter((column) => offersAll && !isAsked(column)).map((column) => cellControl(column, "", false));
  const more = h(
    "details",
    { class: "more" },
    h("summary", {}, "More values"),
    h(
      "div",
      { class: "stack" },
      others.map(({ row }) => row),
    ),
  );
  const body = [
    !parts.length && labelled("Id", idBox),
    ...[...parts, ...asked].map(({ row }) => row),
    others.length > 0 && more,
    note,
  ];
  dialog(title, "Create", body, async () => {
    const own = parts.length ? parts.map(({ input }) => input.value.trim()).join("-") : idBox.value.trim();
    const isSaved = await submit(
      own,
      [...parts, ...asked, ...others].map(({ key, input }) => [key, input.value]),
    );
    // A search could hide the new record.
    if (isSaved) location.hash = amended({ q: "", view: "", from: "" }, own);
    return isSaved;
  });
  idBox.select();
}

/** @param {string} table */
export async function newRecord(table) {
  askForRecord(`New record in ${table}`, await get("columns", { table }), {
    id: "",
    isAsked: ({ key, title, unique, required }) => title || unique || required || key === "inherits",
    valueOf: ({ next }) => next ?? "",
    offersAll: true,
    submit: (id, cells) =>
      save(`Create ${id}`, [{ op: "new", table, id, cells: cells.filter(([, text]) => text.trim()) }]),
  });
}

/** @param {string} table @param {string} from */
export async function duplicateRecord(table, from) {
  const [schema, detail] = await Promise.all([get("columns", { table }), get("record", { table, id: from })]);
  const textOf = (/** @type {Column} */ { key }) => brief(at(detail.value, key).value);
  const hasEdits = [...editsOf(table).cells.values()].some(({ id }) => id === from);
  const notes = [
    table === "prefabs" &&
      "The copy gets the next free variant number of its type, and none of the variants in the page.",
    hasEdits && "Cells that are not saved yet are not copied.",
  ];
  askForRecord(`Duplicate ${from}`, schema, {
    id: `${from}${from.includes("_") || table === "prefabs" ? "_" : "-"}copy`,
    isAsked: ({ title, unique }) => title || unique,
    valueOf: (column) => column.next ?? (column.title && textOf(column) ? `${textOf(column)} (copy)` : textOf(column)),
    offersAll: false,
    note: notes.some(Boolean) && h("p", { class: "quiet" }, notes.filter(Boolean).join(" ")),
    submit: (id, cells) => save(`Duplicate ${from} as ${id}`, [{ op: "duplicate", table, from, id, cells }]),
  });
}

/** @param {string} table @param {string[]} ids */
export async function deleteRecords(table, ids) {
  if (ids.length > MOST_DELETED) throw new Refusal(`at most ${MOST_DELETED} records are deleted at once`);
  const details = await Promise.all(ids.map((id) => get("record", { table, id })));
  const [uses, close] = [/** @type {HTMLElement[]} */ ([]), () => document.querySelector("dialog")?.close()];
  let unlisted = 0;
  for (const detail of details) {
    unlisted += detail.referrerCount - detail.referrers.length;
    for (const one of detail.referrers.filter((other) => other.table !== table || !ids.includes(other.id))) {
      const name = one.draft
        ? `a draft in ${one.id}`
        : h("a", { href: recordLink(one.table, one.id), onclick: close }, one.id);
      const how = `${ids.length > 1 ? `names ${detail.id} ` : ""}in ${one.via}`;
      uses.push(
        h(
          "li",
          {},
          h("span", { class: "grow" }, name, " ", h("span", { class: "quiet" }, how)),
          h("span", { class: "quiet" }, one.table),
        ),
      );
    }
  }
  const [what, them] = ids.length > 1 ? [counted(ids.length, "record"), "them"] : [ids[0], "it"];
  const body = [
    ids.length > 1 && h("p", { class: "quiet" }, `${ids.slice(0, 8).join(", ")}${ids.length > 8 ? ", …" : "."}`),
    uses.length
      ? h("p", {}, `These refer to ${them}. Change them first, since a delete that would break a reference is refused.`)
      : h("p", {}, `Nothing in the content refers to ${them}. Undo brings ${them} back.`),
    uses.length > 0 && h("ul", { class: "files referrers", "aria-label": "Referrers" }, uses),
    unlisted > 0 && h("p", { class: "quiet" }, `and ${unlisted.toLocaleString("en")} more`),
  ];
  dialog(`Delete ${what}`, "Delete", body, async () => {
    const changes = ids.map((id) => /** @type {Change} */ ({ op: "delete", table, id }));
    if (!(await save(`Delete ${what}`, changes))) return false;
    for (const id of ids) editsOf(table).move(id);
    if (ids.includes(current().id)) location.replace(amended({}, ""));
    return true;
  });
}
