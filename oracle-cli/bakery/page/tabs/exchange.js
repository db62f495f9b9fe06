// Import and export, by file or clipboard.

/** @import { Content, ImportReport, Route } from "../types.js" */
import { address, call, get } from "../api.js";
import { h } from "../dom.js";
import { complain, diagnosticList, explanation, tell } from "../notices.js";
import { amend } from "../route.js";
import { store, tab } from "../store.js";
import { button, card, counted, dialog, heading, pane, select } from "../widgets.js";

/** The preview shows the changes of this many files at once. The others' are a click away. */
const MOST_OPEN = 12;

/** The groups that a game usually builds for. An export for one leaves the other's fields out. */
const USUAL_GROUPS = ["client", "server"];

/** What is chosen for an import outlasts a redraw. */
const pasted = h("textarea", {
  class: "mono",
  rows: 6,
  placeholder: "…or paste a registry here",
  "aria-label": "Pasted registry",
  "data-key": "pasted",
  spellcheck: "false",
});
const overwrites = h("input", { type: "checkbox", "data-key": "overwrite" });

/** Shows what the import would do, and does it when that is confirmed. @param {string} file @param {Blob} body */
async function preview(file, body) {
  const overwrite = overwrites.checked;
  /** @param {number} [seen] @returns {Promise<ImportReport | void>} */
  const run = (seen) =>
    call("import", { file, overwrite, seen, tab }, { method: "POST", body }).then(
      (response) => response.json(),
      (error) => complain("Nothing was imported", error),
    );
  const report = await run();
  if (!report) return;
  /** @param {string} title @param {string[]} names */
  const part = (title, names) =>
    names.length > 0 && h("div", {}, h("strong", {}, `${title} (${names.length})`), h("pre", {}, names.join("\n")));
  const count = report.files.length;
  const files = report.files.map((one, position) =>
    h(
      "details",
      { open: position < MOST_OPEN },
      h("summary", {}, h("span", { class: "badge" }, one.isNew ? "new" : "changed"), " ", one.file),
      h("pre", {}, one.diff),
    ),
  );
  const parts = [
    h("p", {}, count ? `${counted(count, "file")} will be written.` : "There is nothing to write."),
    ...report.limits.map((limit) => h("p", { class: "quiet" }, `Note: ${limit}. Pages keep what they have of those.`)),
    count > 0 && h("div", { class: "preview" }, files),
    part("Kept, though they differ", report.kept),
    part("Their pages cannot be made to agree", report.unmatched),
    diagnosticList(report.warnings, Infinity),
    report.errors.length > 0 &&
      h(
        "div",
        { class: "invalid" },
        h("strong", {}, `The content would have ${counted(report.errors.length, "error")}`),
        diagnosticList(report.errors, Infinity),
      ),
  ];
  dialog(`Import ${file}`, report.errors.length ? "Import with errors" : "Import", parts, async () => {
    if ((await get("news")) !== report.revision) {
      tell("The content has changed, so here is a new preview");
      setTimeout(() => preview(file, body));
      return true;
    }
    if (!(await run(report.revision))) return false;
    tell(`Imported: ${counted(count, "file")} written`);
    void store.redraw();
    return true;
  });
}

function importCard() {
  const picker = h("input", { type: "file", "aria-label": "Registry file" });
  picker.addEventListener("change", async () => {
    for (const file of picker.files ?? []) await preview(file.name, file);
    picker.value = "";
  });
  const fromText = () =>
    preview(pasted.value.trimStart().startsWith("{") ? "pasted.json" : "pasted.asset", new Blob([pasted.value]));
  return card(
    "Import",
    h(
      "div",
      { class: "stack" },
      h(
        "p",
        { class: "quiet" },
        "A Unity prefab or tag registry, as JSON or protobuf, or a PoolPrefabConfig. You see what would change before it does.",
      ),
      h("label", { class: "control" }, overwrites, "Change the values that differ in pages that exist"),
      picker,
      pasted,
      h("div", {}, button("Preview pasted text", fromText)),
    ),
  );
}

/** @param {Content} content @param {string} group */
async function exportCard(content, group) {
  const files = await get("exports", { group }).catch(explanation);
  if (files instanceof Node) return card("Export", files);
  const copy = (/** @type {string} */ file) =>
    call("export", { file, group })
      .then((response) => response.text())
      .then((text) => navigator.clipboard.writeText(text))
      .then(
        () => tell(`Copied ${file}`),
        (error) => complain("Nothing was copied", error),
      );
  const rows = files.map(([file, size]) =>
    h(
      "li",
      {},
      h("span", { class: "mono grow" }, file),
      h("span", { class: "quiet" }, `${Math.ceil(size / 1024).toLocaleString("en")} KB`),
      /\.(json|cs|proto)$/.test(file) && button("Copy", () => copy(file), { "aria-label": `Copy ${file}` }),
      h(
        "a",
        {
          class: "button",
          href: address("export", { file, group }),
          download: file.split("/").at(-1),
          "aria-label": `Download ${file}`,
        },
        "Download",
      ),
    ),
  );
  const options = [...new Set([...USUAL_GROUPS, ...content.groups])].map((name) => [name, `For ${name}`]);
  const groups =
    content.groups.length > 0 &&
    select("Group", [["", "Fields of every group"], ...options], group, (value) => amend({ group: value }));
  const archive = { href: address("archive", { group }), download: `exports${group && `-${group}`}.zip` };
  const all = h("a", { class: "button primary", ...archive }, "Download all");
  return card("Export", h("div", { class: "actions" }, all, groups), h("ul", { class: "files" }, rows));
}

/** @param {Content} content @param {Route} route */
export async function exchange(content, { params: { group = "" } }) {
  return pane(
    "exchange",
    h(
      "div",
      { class: "sheet broad" },
      heading("Import & export", "Bring Unity's registries in as pages, or take the resolved content out."),
      h("div", { class: "columns" }, importCard(), await exportCard(content, group)),
    ),
  );
}
