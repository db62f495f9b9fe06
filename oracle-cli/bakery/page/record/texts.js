// A record's texts, with their languages side by side.

/** @import { Detail, Subject } from "../types.js" */
import { h } from "../dom.js";
import { textArea } from "../form/controls.js";
import { edit } from "../store.js";
import { card } from "../widgets.js";

/** @param {Subject} record @param {Detail} detail */
export function texts(record, detail) {
  /** @type {Subject} */
  const subject = { ...record, was: detail.texts, op: "translation" };
  const [source, ...others] = record.content.locales;
  return Object.entries(detail.texts).map(([path, own]) => {
    /** @param {string} locale */
    const column = (locale) => {
      const target = { subject, path: [path, locale] };
      const box = textArea({ label: `${path} in ${locale}`, target }, own[locale], (set) =>
        edit(subject, target.path, { set }),
      );
      Object.assign(box, { lang: locale, dir: "auto", placeholder: "Not translated", rows: 1 });
      return h("div", { class: "row" }, h("span", { class: "name mono" }, locale), box);
    };
    const original = h(
      "div",
      { class: "row" },
      h("span", { class: "name mono" }, source),
      h("p", { lang: source, dir: "auto" }, own[source]),
    );
    const count = others.filter((locale) => own[locale]).length;
    return card(
      `${path} · ${count} of ${others.length}`,
      h("div", { class: "languages" }, original, others.map(column)),
    );
  });
}
