// The control for one value, by its type.

/** @import { Content, Field, Json, Reference, Target } from "../types.js" */
import { get } from "../api.js";
import { h, isDirty } from "../dom.js";
import { complain } from "../notices.js";
import { discard, forget, idOf, pendingAt, refuse, showPending, track, typed } from "../pending.js";
import { button, savingSelect, words } from "../widgets.js";
import { at, brief, number } from "./values.js";

/** @typedef {{ label: string, target?: Target }} Name What a control is called, and the record's field that it edits. */

const SLIDER_REST_MS = 400;

let lists = 0;

/** The focus is kept by `data-key`, so it follows a record's field. @param {Name} name */
function attributes({ label, target }, kind = "") {
  const id = target && idOf(target);
  return { "aria-label": label, "data-key": `${id ?? label}${kind}`, "data-at": id };
}

/** Commits on leaving the box, and Escape takes the typing back. Gives the way to commit at other times.
 * @param {HTMLInputElement | HTMLTextAreaElement} box @param {Name} name @param {(text: string) => unknown} commit */
function committing(box, { target }, commit) {
  const stored = box.defaultValue;
  const pending = () => target && pendingAt(target);
  const finish = (isRetry = false) => {
    if (!isDirty(box) && !(isRetry && pending()?.refusal)) return;
    const [text, own, isAdder] = [box.value, pending(), !!box.closest(".chips")];
    box.value = box.defaultValue = isAdder ? "" : text;
    if (!isAdder || text.trim()) (own?.commit ?? commit)(text);
    else if (own) void discard(own);
  };
  box.addEventListener("input", () => {
    if (!target) return;
    typed(target, box.value, commit);
    const own = track(target);
    if (box.value === stored && !isDirty(box) && own.sent === undefined) forget(own);
    showPending();
  });
  // Switching to another window is no decision to save.
  box.addEventListener("blur", () => document.activeElement === box || finish());
  box.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent) || event.key !== "Escape") return;
    const own = pending();
    box.value = box.defaultValue;
    if (own) void discard(own);
  });
  return finish;
}

/** Commits on Enter too. @param {Name} name @param {string} value @param {(text: string) => unknown} commit */
export function textBox(name, value, commit, placeholder = "") {
  const input = h("input", {
    type: "text",
    value,
    placeholder,
    autocomplete: "off",
    spellcheck: "false",
    ...attributes(name),
  });
  const finish = committing(input, name, commit);
  input.addEventListener(
    "input",
    (event) =>
      input.list && (!(event instanceof InputEvent) || event.inputType === "insertReplacementText") && finish(),
  );
  input.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) finish(true);
  });
  return input;
}

/** Offers the records that match what is typed, so that a table of any size can be picked from.
 * @param {HTMLInputElement} input @param {Reference} reference */
export function withChoices(input, { tables, by, byKey, parents }) {
  const list = h("datalist", { id: `choices-${++lists}` });
  let latest = 0;
  const offer = async () => {
    const own = ++latest;
    const choices = await get("choices", {
      tables: tables.join(),
      by,
      byKey,
      parents,
      q: isDirty(input) ? input.value : "",
    }).catch(() => []);
    if (own === latest) list.replaceChildren(...choices.map(([value, title]) => h("option", { value }, title)));
  };
  input.setAttribute("list", list.id);
  for (const name of ["focus", "input"]) input.addEventListener(name, offer);
  return h("span", { class: "control" }, input, list);
}

/** @param {Field} field @param {Name} name @param {Json} value @param {(value: Json) => unknown} set */
function numberBox({ type, min, max }, name, value, set) {
  const box = textBox(name, brief(value), (text) => set(number(text)));
  box.classList.add("number");
  box.inputMode = "decimal";
  const [low, high] = [min ?? null, max ?? null];
  if (low === null || high === null) {
    const hint = low !== null ? `≥ ${low}` : high !== null && `≤ ${high}`;
    return h("span", { class: "control" }, box, hint && h("span", { class: "quiet" }, hint));
  }
  const step = type.kind === "number" && type.whole ? 1 : 10 ** Math.floor(Math.log10((high - low || 1) / 100));
  const slider = h("input", {
    type: "range",
    min: low,
    max: high,
    step,
    value: brief(value),
    ...attributes({ ...name, label: `${name.label} slider` }, "slider"),
  });
  slider.addEventListener("input", () => (box.value = box.defaultValue = slider.value));
  // Each press of an arrow key is a change, so the save waits until they stop.
  let timer = 0;
  slider.addEventListener("change", () => {
    clearTimeout(timer);
    slider.ariaBusy = "true";
    timer = window.setTimeout(() => ((slider.ariaBusy = "false"), set(Number(slider.value))), SLIDER_REST_MS);
  });
  return h("span", { class: "control" }, box, slider, h("span", { class: "quiet" }, `${low}–${high}`));
}

/** @param {Name} name @param {string} value @param {(value: Json) => unknown} set */
function colorBox(name, value, set) {
  const label = `${name.label} picker`;
  const picker = h("input", { type: "color", value: value.slice(0, 7) || "#888888", "aria-label": label });
  picker.addEventListener("change", () => set(picker.value.toUpperCase() + value.slice(7)));
  return h("span", { class: "control" }, picker, textBox(name, value, set, "#RRGGBB"));
}

/** A one-line box would drop line breaks. @param {Name} name @param {string} value @param {(text: string) => unknown} commit */
export function textArea(name, value, commit) {
  const area = h("textarea", { rows: 2, ...attributes(name) }, value);
  // The box has made every line end a line feed, which is no typing.
  area.defaultValue = area.value;
  committing(area, name, commit);
  return area;
}

/** @param {Name} name @param {Json} value @param {(value: Json) => unknown} set */
function jsonArea(name, value, set) {
  return textArea(name, value === null ? "" : JSON.stringify(value), (text) => {
    try {
      set(JSON.parse(text));
    } catch (cause) {
      const error = `this value is written as JSON. ${cause instanceof Error ? cause.message : ""}`;
      if (!name.target) return complain("This is no value", error);
      const pending = track(name.target);
      pending.sent = text;
      refuse(pending, { error, choices: [button("Discard", () => discard(pending))], isConflict: false });
      showPending();
    }
  });
}

/** @param {Content} content @param {Field} field @param {Name} name @param {Json} value @param {(value: Json) => unknown} set */
export function control(content, field, name, value, set) {
  const [{ type, reading }, text] = [field, brief(value)];
  /** @param {string[][]} options @param {string} chosen */
  const menu = (options, chosen) =>
    savingSelect(
      name.label,
      chosen ? options : [["", "—"], ...options],
      chosen,
      (one) => one && set(one),
      attributes(name),
    );
  const layers = Object.entries(at(content.registry, "layers", "physics").fields ?? {});
  if (reading === "PhysicsLayer" && layers.length) {
    return menu(
      layers.map(([own, layer]) => [own, `${own} (${layer.value})`]),
      layers.find(([, layer]) => layer.value === value)?.[0] ?? text,
    );
  }
  if (reading === "ComponentName")
    return menu(
      content.messages[content.componentsMessage].fields.map((component) => [component.name]),
      text,
    );
  if (reading === "Color") return colorBox(name, text, set);
  switch (type.kind) {
    case "bool": {
      const box = h("input", { type: "checkbox", checked: value === true, ...attributes(name) });
      box.addEventListener("change", () => set(box.checked));
      return box;
    }
    case "enum":
      return menu(
        type.values.map((own) => [own, words(own)]),
        text,
      );
    case "number":
      return numberBox(field, name, value, set);
    case "ref":
      return withChoices(
        textBox(name, text, (id) => set(type.byKey ? number(id) : id), `Pick from ${type.tables.join(", ")}`),
        type,
      );
    case "element": {
      const box = textBox(name, text, (id) => set(type.byKey ? number(id) : id), `Pick from ${words(type.list)}`);
      const options = (type.choices ?? []).map((value) => h("option", { value }));
      const list = h("datalist", { id: `choices-${++lists}` }, options);
      box.setAttribute("list", list.id);
      return h("span", { class: "control" }, box, list);
    }
    case "text":
      return /[\n\r]/.test(text) || text.length > 70 ? textArea(name, text, set) : textBox(name, text, set);
    default:
      return jsonArea(name, value, set);
  }
}
