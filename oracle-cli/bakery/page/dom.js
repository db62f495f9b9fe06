// Making elements. Text is always added as text, so nothing in the content becomes markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | Record<string, string> | ((event: never) => unknown)>} Attributes */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value && typeof value === "object")
      Object.entries(value).forEach(([key, own]) => element.style.setProperty(key, own));
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) {
    if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {...(Child | Child[])} children */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Element | null} element @returns {element is HTMLInputElement | HTMLTextAreaElement} */
export function isBox(element) {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/** Whether the designer has typed something that is not saved yet. @param {Element | null} element */
export function isDirty(element) {
  return isBox(element) && element.type.startsWith("text") && element.value !== element.defaultValue;
}

/** Replaces what `root` holds, and carries over the scroll positions, the focus and the caret.
 * @param {HTMLElement} root @param {Node[]} children @param {() => void} refill Puts typing back into records' fields.
 * @param {boolean} isOwn Whether it is the same view, after a save of this tab. */
export function swap(root, children, refill, isOwn) {
  /** @param {string} name @param {string | null | undefined} key */
  const find = (name, key) => (key ? root.querySelector(`[${name}="${CSS.escape(key)}"]`) : null);
  const scrolls = [...root.querySelectorAll("[data-scroll]")].map((one) => ({
    key: one.getAttribute("data-scroll"),
    top: one.scrollTop,
    left: one.scrollLeft,
  }));
  const old = document.activeElement;
  const slid = isBox(old) && old.type === "range" && old.ariaBusy === "true" ? old : null;
  const typed = isBox(old) && !old.dataset.at && (isDirty(old) || old.type === "search") ? old.value : null;
  // Losing the focus this way must not save half a word.
  if (isBox(old)) old.defaultValue = old.value;
  root.replaceChildren(...children);
  scrolls.forEach(({ key, top, left }) => find("data-scroll", key)?.scrollTo(left, top));
  // Saving an entry's name renames its fields. The focus then stays with the field in the same place.
  const now = find("data-key", old?.getAttribute("data-key")) ?? (isOwn && find("aria-label", old?.ariaLabel));
  // A slider that is being moved stays, with the record that it started from.
  if (slid && now) now.replaceWith(slid);
  (slid ?? (now instanceof HTMLElement ? now : null))?.focus({ preventScroll: true });
  refill();
  if (now && isBox(now) && isBox(old) && old.selectionStart !== null) {
    now.value = typed ?? now.value;
    now.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}
