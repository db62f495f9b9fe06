// Forms made from the schema: a row for each value, with where it came from.

/** @import { Field, Json, Path, Shown, Subject, Target } from "../types.js" */
/** @import { Child } from "../dom.js" */
import { h } from "../dom.js";
import { complain } from "../notices.js";
import { idOf, showPending } from "../pending.js";
import { edit } from "../store.js";
import { button, dialog, iconButton, labelled, mention, savingSelect, words } from "../widgets.js";
import { chanceBars } from "./chances.js";
import { control } from "./controls.js";
import { at, brief, fieldsOf, isWritten, plain, withElements } from "./values.js";

/** The groups that the designer has opened or closed, which stay so from record to record. @type {Map<string, boolean>} */
const opened = new Map();

/** Who wrote a value, and the way back to the inherited one. @param {Subject} subject @param {Shown} shown @param {Path} path */
export function origin(subject, shown, path, canRevert = true) {
  const [table, id] = subject.record ?? ["", ""];
  // A list that the compiler has added to has no one place, but the page's own entries do.
  const from = shown.origin ?? shown.items?.find((one) => one.origin?.record === id)?.origin;
  if (!from) return h("span", { class: "origin" }, shown.absent ? "not set" : "default");
  const title = from.cell ? `${from.file}, at ${from.cell}` : `${from.file}:${from.line}`;
  if (from.record !== id)
    return h(
      "span",
      { class: "origin", title },
      "from ",
      from.record ? mention(table, from.record) : from.file.split("/").at(-1),
    );
  const revert =
    subject.editable && canRevert && iconButton("↺", `Revert ${path.join(".")}`, () => edit(subject, path, "revert"));
  return h("span", { class: "origin own", title }, from.cell ? `in ${from.cell}` : "set here", revert);
}

/** @param {Target} target @param {Field} field @param {Child} editor @param {...Child} after */
export function row(target, field, editor, ...after) {
  return h(
    "div",
    { class: "row", "data-at": idOf(target) },
    h("span", { class: "name", title: field.doc }, words(field.name)),
    h("div", { class: "value" }, editor),
    h("span", { class: "after" }, after),
  );
}

/** Its rows are made when it is first opened. @param {Target} target @param {Child[]} summary @param {boolean} isOpen @param {() => Child[]} rows */
export function group(target, summary, isOpen, rows) {
  const [key, body] = [target.path.join("."), h("div", { class: "rows" })];
  const details = h(
    "details",
    { class: "group", open: opened.get(key) ?? isOpen, "data-at": idOf(target) },
    h("summary", { "data-key": `group ${key}` }, summary),
    body,
  );
  const fill = () => body.hasChildNodes() || body.append(h("div", {}, rows()));
  details.firstChild?.addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest("button, a")) return;
    opened.set(key, !details.open);
    fill();
    details.addEventListener("toggle", showPending, { once: true });
  });
  if (details.open) fill();
  return details;
}

/** Asks for what a new value cannot do without, and hands it over.
 * @param {Subject} subject @param {Field} field @param {(value: Json, key: string) => Promise<boolean>} use
 * @param {{ needsKey?: boolean, warning?: string, path?: Path }} options A `warning` must be seen first, even if nothing
 * is asked. `path` leads to what will hold the value. */
export function compose(subject, field, use, { needsKey = false, warning = "", path = [] } = {}) {
  const [{ content }, { type }] = [subject, field];
  const isNeeded = (/** @type {Field} */ one) =>
    one.required || (one.type.kind === "ref" && !one.optional) || [field.id, field.weight].includes(one.name);
  const inner =
    type.kind === "list"
      ? Array.from({ length: type.length ?? 0 }, (_, place) => ({ name: `${place + 1}`, type: type.of }))
      : fieldsOf(content, type).filter(isNeeded);
  const isWhole = ["message", "list", "map"].includes(type.kind);
  const asked = isWhole ? inner : [field];
  /** @type {Json[]} */
  const values = asked.map((one) => (one.type.kind === "bool" ? false : null));
  const key = h("input", { type: "text", required: true });
  const value = () =>
    type.kind === "list"
      ? values
      : isWhole
        ? Object.fromEntries(asked.map(({ name }, place) => [name, values[place]]))
        : values[0];
  const submit = async () => {
    if (!values.includes(null)) return use(value(), key.value);
    complain("Nothing was added", `${words(asked[values.indexOf(null)].name)} needs a value`);
    return false;
  };
  if (!asked.length && !needsKey && !warning) return void submit();
  const controls = asked.map((one, place) =>
    labelled(
      words(one.name),
      control(
        content,
        withElements(subject, one, path),
        { label: words(one.name) },
        values[place],
        (own) => (values[place] = own),
      ),
    ),
  );
  const [name, body] = [words(field.name).toLowerCase(), [needsKey && labelled("Name", key), ...controls]];
  if (warning) dialog(`Change to ${name}`, "Replace", [h("p", {}, warning), ...body], submit);
  else dialog(`Add to ${name}`, "Add", body, submit);
}

/** A oneof as one choice, and below it the arm that is set.
 * @param {Subject} subject @param {Field[]} arms @param {Shown} shown @param {Path} path The way to their message. */
function oneofRows(subject, arms, shown, path) {
  const { name, doc } = arms[0].oneof ?? arms[0];
  const chosen = arms.find((arm) => !at(shown, arm.name).absent);
  const value = chosen && brief(plain(at(shown, chosen.name)));
  const warning = chosen && `This takes away ${words(chosen.name)}${value && `: ${value}`}.`;
  const choose = (/** @type {string} */ key) => {
    const arm = arms.find((one) => one.name === key);
    menu.value = chosen?.name ?? "";
    if (arm) compose(subject, arm, (set) => edit(subject, [...path, key], { set }), { warning });
    else if (chosen)
      dialog(`No ${words(name).toLowerCase()}`, "Remove", [h("p", {}, warning)], () =>
        edit(subject, [...path, chosen.name], "remove"),
      );
  };
  const mayBeUnset = !chosen || !arms[0].oneof?.required;
  const options = [...(mayBeUnset ? [["", "None"]] : []), ...arms.map((arm) => [arm.name, words(arm.name)])];
  const menu = savingSelect([...path, name].join("."), options, chosen?.name ?? "", choose, {
    disabled: !subject.editable,
  });
  return [
    row({ subject, path: [...path, name] }, { name, doc, type: { kind: "json" } }, menu),
    chosen && h("div", { class: "rows" }, fieldRow(subject, chosen, at(shown, chosen.name), [...path, chosen.name])),
  ];
}

/** @param {Subject} subject @param {Field[]} fields @param {Shown} shown @param {Path} path @returns {Child[]} */
function fieldRows(subject, fields, shown, path) {
  return fields.flatMap((field) => {
    if (!field.oneof) return fieldRow(subject, field, at(shown, field.name), [...path, field.name]);
    const arms = fields.filter(({ oneof }) => oneof?.name === field.oneof?.name);
    return arms[0] === field ? oneofRows(subject, arms, shown, path) : [];
  });
}

/** Each element goes by its id, or else by the first of its other values.
 * @param {Subject} subject @param {Field} field @param {Shown} shown @param {string} label */
function chances({ content }, { type, id, weight }, shown, label) {
  const others = type.kind === "list" ? fieldsOf(content, type.of).filter(({ name }) => name !== weight) : [];
  const entries = (shown.items ?? []).map((element, place) => {
    const names = (id ? [id] : others.map(({ name }) => name)).map((name) => brief(plain(at(element, name))));
    return { name: names.find(Boolean) ?? `${place + 1}`, weight: Number(at(element, weight ?? "").value ?? 0) };
  });
  return chanceBars(entries, `Chances of ${label}`);
}

/** @param {Subject} subject @param {Field} field @param {Shown} shown @param {Path} path @returns {Child[]} */
export function members(subject, field, shown, path) {
  const { type } = field;
  if (type.kind !== "list" && type.kind !== "map")
    return fieldRows(subject, fieldsOf(subject.content, type), shown, path);
  const [isList, label] = [type.kind === "list", path.join(".")];
  const canGrow = subject.editable && !(type.kind === "list" && type.length);
  const element = { ...field, type: type.of, optional: false, reading: isList ? field.reading : undefined };
  const entries = isList ? [...(shown.items ?? []).entries()] : Object.entries(shown.fields ?? {});
  const rows = entries.map(([step, inner]) => {
    const remove =
      canGrow && isList && iconButton("×", `Remove ${label}.${step}`, () => edit(subject, [...path, step], "remove"));
    return fieldRow(
      subject,
      { ...element, name: typeof step === "number" ? `${step + 1}` : step },
      inner,
      [...path, step],
      remove,
    );
  });
  /** @param {Json} value @param {string} key */
  const use = async (value, key) => {
    if (isList) return edit(subject, path, { add: value });
    if (!Object.hasOwn(shown.fields ?? {}, key)) return edit(subject, [...path, key], { set: value });
    complain("Nothing was added", `${key} is there already`);
    return false;
  };
  return [
    isList && field.weight && rows.length > 0 && chances(subject, field, shown, label),
    ...rows,
    canGrow &&
      button("+ Add", () => compose(subject, element, use, { needsKey: !isList, path }), {
        class: "add",
        "aria-label": `Add to ${label}`,
      }),
  ];
}

/** The row of one value, or a group of rows. @param {Subject} subject @param {Field} field @param {Shown} shown @param {Path} path @param {Child} [extra] @returns {HTMLElement} */
export function fieldRow(subject, field, shown, path, extra) {
  const [{ content, editable }, { type }, label, target] = [subject, field, path.join("."), { subject, path }];
  const source = origin(subject, shown, path, typeof path.at(-1) === "string");
  /** @param {Field} own @param {Shown} value @param {Path} way */
  const editor = (own, value, way) => {
    if (!editable) return h("span", {}, brief(plain(value)));
    const element = control(
      content,
      withElements(subject, own, way),
      { label: way.join("."), target: { subject, path: way } },
      plain(value),
      (set) => edit(subject, way, set === "" && own.optional ? { set: null } : { set }),
    );
    return h(
      "span",
      { class: value.invalid ? "control invalid" : "control" },
      element,
      value.invalid && "has an error",
    );
  };
  if (type.kind !== "message" && type.kind !== "list" && type.kind !== "map") {
    return row(
      target,
      field,
      h("span", { class: "control" }, editor(field, shown, path), shown.target && mention(...shown.target, "Open")),
      source,
      extra,
    );
  }
  if (shown.invalid) return row(target, field, h("span", { class: "invalid" }, "has an error"), source, extra);
  if (shown.absent) {
    const add = () => compose(subject, field, (set) => edit(subject, path, { set }), { path });
    return row(
      target,
      field,
      editable && button("+ Set", add, { class: "add", "aria-label": `Set ${label}` }),
      source,
      extra,
    );
  }
  if (type.kind === "message" && content.messages[type.message].isVector) {
    const axes = fieldsOf(content, type).map((axis) =>
      h("span", { class: "control axis" }, axis.name, editor(axis, at(shown, axis.name), [...path, axis.name])),
    );
    return row(target, field, h("span", { class: "control" }, axes), source, extra);
  }
  const isElement = typeof path.at(-1) === "number";
  const first = isElement && shown.fields ? at(shown, field.id ?? fieldsOf(content, type)[0]?.name) : shown;
  const summary = [
    h("span", { class: "name", title: field.doc }, words(field.name)),
    h("span", { class: "gist" }, brief(plain(first)) || "empty"),
    h("span", { class: "after" }, source, extra),
  ];
  const isSmall = (shown.items?.length ?? 0) <= 8 && fieldsOf(content, type).length <= 10 && path.length <= 2;
  return group(target, summary, isSmall && isWritten(shown, subject.record?.[1] ?? ""), () =>
    members(subject, field, shown, path),
  );
}

/** The rows of the named fields of a message, or of all. @param {Subject} subject @param {number} message @param {Shown} shown @param {string[]} [names] */
export function form(subject, message, shown, names) {
  const { fields } = subject.content.messages[message];
  const chosen = names?.flatMap((name) => fields.filter((field) => field.name === name)) ?? fields;
  return fieldRows(subject, chosen, shown, []);
}
