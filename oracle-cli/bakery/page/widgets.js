// Small parts that every tab uses.

/** @import { Content } from "./types.js" */
/** @import { Attributes, Child } from "./dom.js" */
import { h, isDirty } from "./dom.js";
import { amend, current, link, recordLink } from "./route.js";

/** `maxPoolSize` and `max_pool_size` as "Max pool size". @param {string} name */
export function words(name) {
  const spaced = name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/([A-Z])([A-Z][a-z]{2})/g, "$1 $2")
    .replace(/[_-]+/g, " ")
    .toLowerCase()
    .replace(/\blod/g, "LOD");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** As in "5 prefabs and 1 abstract". @param {number} total @param {number} abstracts @param {string} noun */
export function countedApart(total, abstracts, noun) {
  return counted(total - abstracts, noun) + (abstracts ? ` and ${abstracts} abstract` : "");
}

/** A name from the content may be `constructor`. @template T @param {Record<string, T>} table @param {string} name */
export function lookUp(table, name) {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** @param {number} count */
export function badge(count, kind = "") {
  return h("span", { class: `badge ${kind}` }, count.toLocaleString("en"));
}

/** A second click of a double one is dropped: it would hit whatever has moved up.
 * @param {string} text @param {() => unknown} act @param {Attributes} attributes */
export function button(text, act, attributes = {}) {
  const onclick = (/** @type {MouseEvent} */ event) => event.detail > 1 || act();
  return h("button", { type: "button", "data-key": attributes["aria-label"] ?? text, onclick, ...attributes }, text);
}

/** @param {string} sign @param {string} label @param {() => unknown} act */
export function iconButton(sign, label, act) {
  return button(sign, act, { class: "icon", "aria-label": label, title: label });
}

/** @param {string} heading @param {...(Child | Child[])} rest */
export function empty(heading, ...rest) {
  return h(
    "div",
    { class: "empty" },
    h("h2", {}, heading),
    rest.map((part) => h("div", {}, part)),
  );
}

/** @param {Child} heading @param {...(Child | Child[])} body */
export function card(heading, ...body) {
  return h("section", { class: "card" }, h("h2", {}, heading), ...body);
}

/** A column that scrolls by itself, and keeps its place while `key` stays. @param {string} key @param {...(Child | Child[])} body */
export function pane(key, ...body) {
  return h("div", { class: "pane", "data-scroll": key }, ...body);
}

/** @param {string} title @param {Child | Child[]} about @param {...Child} actions */
export function heading(title, about, ...actions) {
  return h(
    "header",
    { class: "heading" },
    h("div", {}, h("h1", {}, title), h("div", { class: "quiet" }, about)),
    h("div", { class: "actions" }, actions),
  );
}

/** @param {string} table @param {string} id */
export function mention(table, id, text = id) {
  return h("a", { href: recordLink(table, id) }, text);
}

/** The same name gets the same hue everywhere. @param {string} name */
export function hue(name) {
  return `oklch(0.68 0.13 ${[...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0) * 47) % 360, 7)})`;
}

/** @param {string} color */
export function dot(color) {
  return h("span", { class: "dot", style: { "--color": color || "var(--quiet)" } });
}

/** @param {Content} content @param {string} tag @param {...Child} rest */
export function tagChip(content, tag, ...rest) {
  return h(
    "span",
    { class: "chip" },
    dot(lookUp(content.tagColors, tag) ?? ""),
    h("a", { href: link("tags", tag) }, tag),
    rest,
  );
}

/** @param {string} label @param {string[][]} options Values, each with its text if that differs.
 * @param {string} chosen @param {(value: string) => unknown} choose @param {Attributes} attributes */
export function select(label, options, chosen, choose, attributes = {}) {
  const all = options.some(([value]) => value === chosen) ? options : [[chosen], ...options];
  const element = h(
    "select",
    { "aria-label": label, "data-key": label, ...attributes },
    all.map(([value, text]) => h("option", { value, selected: value === chosen }, text ?? value)),
  );
  element.addEventListener("change", () => choose(element.value));
  return element;
}

/** A menu whose choice is saved. A key opens it, where it would otherwise choose the next entry at once.
 * @param {Parameters<typeof select>} parameters */
export function savingSelect(...parameters) {
  const menu = select(...parameters);
  menu.addEventListener("keydown", (event) => {
    const chooses = /^(.|Arrow.*|Home|End|Page.*)$/.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (!chooses) return;
    event.preventDefault();
    menu.showPicker();
  });
  return menu;
}

/** @param {string} label */
export function searchBox(label) {
  const input = h("input", {
    type: "search",
    placeholder: `${label}  ( / )`,
    "aria-label": label,
    "data-key": "search",
    value: current().params.q,
  });
  input.addEventListener("input", () => amend({ q: input.value, from: "" }));
  return input;
}

/** @param {string} text @param {Child} control */
export function labelled(text, control) {
  return h("label", { class: "labelled" }, h("span", {}, text), control);
}

/** It stays open until `submit` succeeds. @param {string} title @param {string} verb @param {Child[]} body @param {() => Promise<boolean>} submit */
export function dialog(title, verb, body, submit) {
  const submitter = h("button", { class: "primary" }, verb);
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    submitter.disabled = true;
    if (await submit()) element.close();
    submitter.disabled = false;
  };
  const cancel = () => {
    if (!isDirty(element.querySelector(".source")) || confirm("Discard what you have typed?")) element.close();
  };
  // A browser lets `cancel` be stopped only once, so the key itself is taken too.
  const oncancel = (/** @type {Event} */ event) => (event.preventDefault(), cancel());
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && oncancel(event);
  const actions = h("div", { class: "actions" }, button("Cancel", cancel), submitter);
  const form = h("form", { onsubmit }, h("h2", {}, title), body, h("div", { class: "complaint" }), actions);
  /** @type {HTMLDialogElement} */
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove(), oncancel, onkeydown }, form);
  document.body.append(element);
  element.showModal();
}
