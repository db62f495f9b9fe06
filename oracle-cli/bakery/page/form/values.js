// Reading resolved values.

/** @import { Content, Detail, Field, Json, Path, Shown, Subject, Type } from "../types.js" */
import { lookUp } from "../widgets.js";

/** @param {Shown | undefined} shown @param {...string} keys @returns {Shown} */
export function at(shown, ...keys) {
  return keys.reduce((inner, key) => lookUp(inner?.fields ?? {}, key), shown) ?? { origin: null, absent: true };
}

/** @param {Shown} shown @returns {Json} */
export function plain(shown) {
  if (shown.fields) return Object.fromEntries(Object.entries(shown.fields).map(([key, inner]) => [key, plain(inner)]));
  return shown.items?.map(plain) ?? shown.value ?? null;
}

/** What the forms of a record edit, or without `detail` those of the registry.
 * @param {Content} content @param {Detail} [detail] @returns {Subject} */
export function subjectOf(content, detail) {
  if (!detail) return { content, record: null, editable: true, was: plain(content.registry) };
  const was = Object.assign({ inherits: detail.ancestry[0].parents }, plain(detail.value));
  return { content, record: [detail.table, detail.id], editable: detail.editable, was };
}

/** On one line, for a cell or a summary. @param {Json | undefined} value @returns {string} */
export function brief(value) {
  if (Array.isArray(value)) return value.map(brief).join(value.some((one) => typeof one === "object") ? "; " : ", ");
  if (value && typeof value === "object") {
    const parts = Object.entries(value)
      .filter(([, inner]) => brief(inner))
      .map(([key, inner]) => `${key} ${brief(inner)}`);
    return parts.join(", ");
  }
  return String(value ?? "");
}

/** Each innermost value, and each list, by its path. @param {Shown} shown @returns {[string, string][]} */
export function leaves(shown, path = "") {
  if (!shown.fields) return [[path, brief(plain(shown))]];
  const inner = Object.entries(shown.fields).flatMap(([key, one]) => leaves(one, path ? `${path}.${key}` : key));
  return inner.length ? inner : [[path, "present"]];
}

/** Whether a page wrote any of it: that of `record`, if one is given. @param {Shown} shown @param {string} [record] @returns {boolean} */
export function isWritten(shown, record) {
  const isOwn = !!shown.origin && (record === undefined || shown.origin.record === record);
  return isOwn || (shown.items ?? Object.values(shown.fields ?? {})).some((inner) => isWritten(inner, record));
}

/** @param {Content} content @param {Type} type @returns {Field[]} */
export function fieldsOf(content, type) {
  return type.kind === "message" ? content.messages[type.message].fields : [];
}

/** @param {Content} content @param {number} message @param {string} name @returns {Field} */
export function fieldOf(content, message, name) {
  return content.messages[message].fields.find((field) => field.name === name) ?? { name, type: { kind: "json" } };
}

/** A number as typed. One that JavaScript would round stays text, which the compiler reads exactly. @param {string} text */
export function number(text) {
  const trimmed = text.trim();
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(trimmed) && trimmed.replace(/\D/g, "").length <= 15
    ? Number(trimmed)
    : trimmed;
}

/** For a reference to an element at `path`, adds the ids of the nearest list that it can name.
 * @param {Subject} subject @param {Field} field @param {Path} path @returns {Field} */
export function withElements(subject, field, path) {
  const { type } = field;
  if (type.kind !== "element") return field;
  /** @param {Json} value @param {string | number} step @returns {Json} */
  const below = (value, step) =>
    (value && typeof value === "object" ? Object.entries(value).find(([key]) => key === `${step}`)?.[1] : null) ?? null;
  /** @type {Json[]} */
  const holders = [subject.was];
  for (const step of path) holders.push(below(holders.at(-1) ?? null, step));
  const list = holders.map((holder) => below(holder, type.list)).findLast(Array.isArray) ?? [];
  return { ...field, type: { ...type, choices: list.map((element) => brief(below(element, type.id))) } };
}
