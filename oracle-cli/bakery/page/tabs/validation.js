// Every diagnostic, by severity.

/** @import { Problem, Route, Severity } from "../types.js" */
import { get } from "../api.js";
import { h } from "../dom.js";
import { sentence } from "../notices.js";
import { offset, PAGE, pager } from "../record/list.js";
import { editSource } from "../record/source.js";
import { amended, link, recordLink } from "../route.js";
import { save, store } from "../store.js";
import { badge, button, empty, heading, pane, searchBox } from "../widgets.js";

/** @type {[Severity, string][]} */
const SEVERITIES = [
  ["error", "Errors"],
  ["warning", "Warnings"],
  ["info", "Notes"],
];

/** @param {Problem} problem @param {number} diagnostic Its position among all. */
function entry({ severity, code, message, help, file, line, excerpt, related, record, editable, fix }, diagnostic) {
  const actions = h(
    "div",
    { class: "actions" },
    fix !== null &&
      button(
        `Change to ${fix}`,
        () => save(`Change to ${fix} in ${file}`, [{ op: "fix", diagnostic }], { seen: store.drawn }),
        {
          class: "primary",
        },
      ),
    record && h("a", { class: "button", href: recordLink(...record) }, `Open ${record[1]}`),
    code === "orphaned-prefab" && h("a", { class: "button", href: link("routes") }, "Open the route scan"),
    editable && file && button("Source", () => editSource(file, line)),
  );
  return h(
    "article",
    { class: `card problem ${severity}` },
    h(
      "header",
      {},
      h("span", { class: `badge ${severity}` }, code),
      h("strong", { class: "grow" }, sentence(message)),
      actions,
    ),
    file && h("div", { class: "quiet mono" }, excerpt ? `${file}:${line}` : file),
    excerpt && h("pre", {}, excerpt[0], h("mark", {}, excerpt[1]), excerpt[2]),
    help && h("div", {}, sentence(help)),
    related.map((one) => h("div", { class: "quiet" }, sentence(one.message), `: ${one.file}:${one.line}`)),
  );
}

/** @param {Route} route */
export async function validation(route) {
  const { severity = "", q = "" } = route.params;
  const all = [...(await get("problems")).entries()];
  if (!all.length)
    return empty(
      "✓ All clear",
      "The content has no errors, warnings or notes. This page follows the files as they are saved.",
    );
  const matching = all.filter(([, { code, message, file }]) =>
    `${code} ${message} ${file}`.toLowerCase().includes(q.toLowerCase()),
  );
  const of = (/** @type {string} */ wanted) => matching.filter(([, problem]) => problem.severity === wanted);
  const shown = SEVERITIES.flatMap(([name]) => (!severity || severity === name ? of(name) : []));
  const filters = [["", "All"], ...SEVERITIES].map(([name, title]) => {
    const count = name ? of(name).length : matching.length;
    return h(
      "a",
      { href: amended({ severity: name, from: "" }), "aria-current": name === severity, "data-key": title },
      title,
      badge(count, count ? name : ""),
    );
  });
  return pane(
    "validation",
    h(
      "div",
      { class: "sheet" },
      heading("Validation", "What the compiler finds, as the files are saved.", searchBox("Search problems")),
      h("nav", { class: "views", "aria-label": "Severities" }, filters),
      shown.length
        ? shown.slice(offset(route), offset(route) + PAGE).map(([position, problem]) => entry(problem, position))
        : empty("None of this kind"),
      pager(route, shown.length),
    ),
  );
}
