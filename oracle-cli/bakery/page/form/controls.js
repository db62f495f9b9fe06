// The control for one value, by its type.

/** @import { Content, Field, Json, Reference } from "../types.js" */
import { get } from "../api.js";
import { h, isDirty } from "../dom.js";
import { complain } from "../notices.js";
import { select, words } from "../widgets.js";
import { at, brief, number } from "./values.js";

let lists = 0;

/** Commits on leaving the box, and Escape takes the typing back. Gives the way to commit at other times.
 * @param {HTMLInputElement | HTMLTextAreaElement} box @param {(text: string) => unknown} commit */
function committing(box, commit) {
  const finish = () => {
    if (!isDirty(box)) return;
    box.defaultValue = box.value;
    commit(box.value);
  };
  // Switching to another window is no decision to save.
  box.addEventListener("blur", () => document.activeElement === box || finish());
  box.addEventListener("keydown", (event) => {
    if (event instanceof KeyboardEvent && event.key === "Escape") box.value = box.defaultValue;
  });
  return finish;
}

/** Commits on Enter too.
 * @param {string} label @param {string} value @param {(text: string) => unknown} commit */
export function textBox(label, value, commit, placeholder = "") {
  const input = h("input", {
    type: "text",
    value,
    placeholder,
    "aria-label": label,
    "data-key": label,
    autocomplete: "off",
    spellcheck: "false",
  });
  const finish = committing(input, commit);
  input.addEventListener(
    "input",
    (event) =>
      input.list && (!(event instanceof InputEvent) || event.inputType === "insertReplacementText") && finish(),
  );
  input.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) finish();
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

/** @param {Field} field @param {string} label @param {Json} value @param {(value: Json) => unknown} set */
function numberBox({ type, min, max }, label, value, set) {
  const box = textBox(label, brief(value), (text) => set(number(text)));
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
    "aria-label": `${label} slider`,
    "data-key": `${label} slider`,
  });
  slider.addEventListener("input", () => (box.value = box.defaultValue = slider.value));
  slider.addEventListener("change", () => set(Number(slider.value)));
  return h("span", { class: "control" }, box, slider, h("span", { class: "quiet" }, `${low}–${high}`));
}

/** @param {string} label @param {string} value @param {(value: Json) => unknown} set */
function colorBox(label, value, set) {
  const picker = h("input", { type: "color", value: value.slice(0, 7) || "#888888", "aria-label": `${label} picker` });
  picker.addEventListener("change", () => set(picker.value.toUpperCase() + value.slice(7)));
  return h("span", { class: "control" }, picker, textBox(label, value, set, "#RRGGBB"));
}

/** A one-line box would drop line breaks. @param {string} label @param {string} value @param {(text: string) => unknown} commit */
function textArea(label, value, commit) {
  const area = h("textarea", { "aria-label": label, "data-key": label, rows: 2 }, value);
  // The box has made every line end a line feed, which is no typing.
  area.defaultValue = area.value;
  committing(area, commit);
  return area;
}

/** @param {Content} content @param {Field} field @param {string} label @param {Json} value @param {(value: Json) => unknown} set */
export function control(content, field, label, value, set) {
  const [{ type, reading }, text] = [field, brief(value)];
  /** @param {string[][]} options @param {string} chosen */
  const menu = (options, chosen) =>
    select(label, chosen ? options : [["", "—"], ...options], chosen, (one) => one && set(one));
  const layers = Object.entries(at(content.registry, "layers", "physics").fields ?? {});
  if (reading === "PhysicsLayer" && layers.length) {
    return menu(
      layers.map(([name, layer]) => [name, `${name} (${layer.value})`]),
      layers.find(([, layer]) => layer.value === value)?.[0] ?? text,
    );
  }
  if (reading === "ComponentName")
    return menu(
      content.messages[content.componentsMessage].fields.map(({ name }) => [name]),
      text,
    );
  if (reading === "Color") return colorBox(label, text, set);
  switch (type.kind) {
    case "bool": {
      const box = h("input", { type: "checkbox", checked: value === true, "aria-label": label, "data-key": label });
      box.addEventListener("change", () => set(box.checked));
      return box;
    }
    case "enum":
      return menu(
        type.values.map((name) => [name, words(name)]),
        text,
      );
    case "number":
      return numberBox(field, label, value, set);
    case "ref":
      return withChoices(
        textBox(label, text, (typed) => set(type.byKey ? number(typed) : typed), `Pick from ${type.tables.join(", ")}`),
        type,
      );
    case "text":
      return /[\n\r]/.test(text) || text.length > 70 ? textArea(label, text, set) : textBox(label, text, set);
    default:
      return textArea(label, value === null ? "" : JSON.stringify(value), (typed) => {
        try {
          set(JSON.parse(typed));
        } catch (error) {
          complain("This value is written as JSON", error);
        }
      });
  }
}
