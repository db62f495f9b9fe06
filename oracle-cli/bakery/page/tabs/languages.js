// How much of the content each language has, and what is left to translate.

/** @import { Content } from "../types.js" */
import { get } from "../api.js";
import { h } from "../dom.js";
import { recordLink } from "../route.js";
import { card, counted, empty, heading, pane } from "../widgets.js";

/** @param {Content} content */
export async function languages(content) {
  if (content.locales.length < 2)
    return empty("This game has one language", "List more under [locales] in oracle.toml.");
  const { coverage, lacking } = await get("languages");
  const bars = coverage.map(({ locale, texts, missing, words }) =>
    h(
      "div",
      { class: "row" },
      h("span", { class: "name mono" }, locale),
      h("progress", { max: texts || 1, value: texts - missing, "aria-label": `Coverage of ${locale}` }),
      h(
        "span",
        { class: "after quiet" },
        `${texts - missing} of ${texts}`,
        missing > 0 && `, ${counted(words, "word")} left`,
      ),
    ),
  );
  const rows = lacking.map(({ table, id, path, source, locales }) => {
    const record = recordLink(table, id);
    const href = `${record}${record.includes("?") ? "&" : "?"}view=languages`;
    return h(
      "div",
      { class: "row" },
      h("a", { class: "name", href }, `${id} · ${path}`),
      h("span", { class: "value" }, source.slice(0, 160)),
      h("span", { class: "after quiet" }, locales.join(", ")),
    );
  });
  const top = heading("Languages", `Written in ${content.locales[0]}`);
  return pane(
    "languages",
    h("div", { class: "sheet" }, top, card("Coverage", bars), rows.length > 0 && card("To translate next", rows)),
  );
}
