// Telling what was saved, and why something was not.

/** @import { Diagnostic } from "./types.js" */
import { Refusal } from "./api.js";
import { h } from "./dom.js";

const MOST_DIAGNOSTICS = 5;
const GOOD_NEWS_MS = 4000;

/** The compiler's text, with its `names` as code. @param {string} text */
export function sentence(text) {
  const capital = text.charAt(0).toUpperCase() + text.slice(1);
  return capital.split("`").map((part, position) => (position % 2 ? h("code", {}, part) : part));
}

/** @param {Diagnostic[]} diagnostics */
export function diagnosticList(diagnostics) {
  const items = diagnostics
    .slice(0, MOST_DIAGNOSTICS)
    .map(({ message, help, file, line }) =>
      h(
        "li",
        {},
        sentence(message),
        help && h("div", { class: "quiet" }, sentence(help)),
        file && h("div", { class: "quiet mono" }, `${file}:${line}`),
      ),
    );
  const rest = diagnostics.length - items.length;
  return items.length > 0 && h("ul", { class: "reasons" }, items, rest > 0 && h("li", {}, `and ${rest} more`));
}

/** @param {unknown} error */
export function explanation(error) {
  const message = error instanceof Error ? error.message : String(error);
  // A message may start with a path, which must keep its case.
  const text = /^\S*[/.]/.test(message) ? message : sentence(message);
  return h("div", {}, text, error instanceof Refusal && diagnosticList(error.diagnostics));
}

/** @param {HTMLElement} notice */
function show(notice) {
  const holder = document.getElementById("notices");
  holder?.replaceChildren(notice);
  holder?.hidePopover();
  holder?.showPopover();
}

/** @param {string} text */
export function tell(text) {
  const notice = h("div", { class: "notice", role: "status" }, text);
  show(notice);
  setTimeout(() => notice.remove(), GOOD_NEWS_MS);
}

/** It stays until it is closed, or in a dialog until the next try. @param {string} heading @param {unknown} error */
export function complain(heading, error) {
  const place = document.querySelector("dialog[open] .complaint");
  const close = !place && h("button", { class: "icon", "aria-label": "Close", onclick: () => notice.remove() }, "×");
  /** @type {HTMLElement} */
  const notice = h(
    "div",
    { class: "notice bad", role: "alert" },
    h("div", {}, h("strong", {}, heading), explanation(error)),
    close,
  );
  if (place) place.replaceChildren(notice);
  else show(notice);
}
