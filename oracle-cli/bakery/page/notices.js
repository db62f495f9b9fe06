// Telling what was saved, and why something was not.

/** @import { Diagnostic } from "./types.js" */
/** @import { Child } from "./dom.js" */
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
export function diagnosticList(diagnostics, most = MOST_DIAGNOSTICS) {
  const items = diagnostics
    .slice(0, most)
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

/** The part of the corner for one kind of notice, raised above any dialog. @param {string} kind */
function corner(kind) {
  const holder = document.getElementById("notices");
  holder?.hidePopover();
  holder?.showPopover();
  return holder?.querySelector(`.${kind}`);
}

/** @param {string} text */
export function tell(text) {
  const notice = h("div", { class: "notice", role: "status" }, text);
  corner("news")?.replaceChildren(notice);
  setTimeout(() => notice.remove(), GOOD_NEWS_MS);
}

/** What is not saved, and has no field on the screen. @param {HTMLElement[]} notices */
export function setTray(notices) {
  const tray = corner("tray");
  if (!(tray instanceof HTMLDetailsElement)) return;
  // It opens for what is new, which comes first. It can be folded away from the form that it covers.
  tray.open ||= notices.length >= tray.childElementCount;
  tray.hidden = !notices.length;
  tray.replaceChildren(h("summary", { class: "notice bad" }, `${notices.length} not saved`), ...notices.toReversed());
}

/** It stays until it is closed, or in a dialog until the next try.
 * @param {string} heading @param {unknown} error @param {Child[]} choices */
export function complain(heading, error, choices = []) {
  const inDialog = document.querySelector("dialog[open] .complaint");
  const close = h("button", { class: "icon", "aria-label": "Close", onclick: () => notice.remove() }, "×");
  const actions = choices.length > 0 && h("div", { class: "actions" }, choices);
  /** @type {HTMLElement} */
  const notice = h(
    "div",
    { class: "notice bad", role: "alert" },
    h("div", {}, h("strong", {}, heading), explanation(error), actions),
    !inDialog && close,
  );
  if (inDialog) return inDialog.replaceChildren(notice);
  const complaints = corner("complaints");
  for (const old of [...(complaints?.children ?? [])]) if (old.textContent === notice.textContent) old.remove();
  complaints?.append(notice);
}
