// Making and copying a record of any table, and the buttons for all that is done to a whole record.

/** @import { Column, Detail, Views } from "../types.js" */
/** @import { Child } from "../dom.js" */
import { get } from "../api.js";
import { h } from "../dom.js";
import { withChoices } from "../form/controls.js";
import { at, brief } from "../form/values.js";
import { labelOf } from "../grid/columns.js";
import { run } from "../grid/commands.js";
import { editsOf } from "../grid/edits.js";
import { amended } from "../route.js";
import { save } from "../store.js";
import { button, dialog, labelled, select } from "../widgets.js";
import { deleteRecords } from "./delete.js";
import { renameRecord } from "./rename.js";

/** The buttons for a record that is shown in a form. Delete is the last. @param {Detail} detail */
export function recordActions({ table, id, editable }) {
  return [
    button("Duplicate", () => run(() => duplicateRecord(table, id))),
    button("Rename", () => renameRecord(table, id), { disabled: !editable }),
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
