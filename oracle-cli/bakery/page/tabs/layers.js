// The collision matrix of each preset, and the named layers.

/** @import { Change, Content, Route, Subject } from "../types.js" */
import { h } from "../dom.js";
import { fieldRow } from "../form/form.js";
import { at, brief, fieldOf, fieldsOf, subjectOf } from "../form/values.js";
import { amended, link } from "../route.js";
import { edit, save } from "../store.js";
import { button, card, dialog, empty, heading, labelled, lookUp, pane } from "../widgets.js";

/** Names match as the compiler matches them. @param {string} name */
const folded = (name) => name.toLowerCase().replace(/[-_ ]/g, "");

/** @param {Subject} subject @param {string} preset @param {[string, number][]} layers */
function matrix(subject, preset, layers) {
  const [{ collisions, registry }, { was }] = [subject.content, subject];
  const [masks, path] = [lookUp(collisions ?? {}, preset) ?? [], ["layers", "collisionPresets", preset]];
  const numberOf = (/** @type {string} */ name) =>
    layers.find(([own]) => folded(own) === folded(name))?.[1] ?? Number(name);
  const pairs = (at(registry, ...path).items ?? []).map((pair) =>
    (pair.items ?? [])
      .map(({ value }) => numberOf(brief(value)))
      .sort()
      .join(),
  );
  /** @param {[string, number]} row @param {[string, number]} column */
  const cell = ([rowName, row], [columnName, column]) => {
    const [checked, label] = [((masks[row] >>> column) & 1) === 1, `${rowName} and ${columnName}`];
    const places = [...pairs.keys()].filter((place) => pairs[place] === [row, column].sort().join()).reverse();
    /** @type {Change[]} */
    const changes = checked
      ? places.map((place) => ({ op: "value", record: null, path: [...path, place], action: "remove", was }))
      : [{ op: "value", record: null, path, action: { add: [rowName, columnName] }, was }];
    const onchange = () => save(`${label} ${checked ? "pass through" : "collide"}`, changes);
    // The second click of a double one would ask for the same change again, or take it back.
    const onclick = (/** @type {MouseEvent} */ event) => event.detail > 1 && event.preventDefault();
    return h(
      "td",
      {},
      h("input", {
        type: "checkbox",
        checked,
        onchange,
        onclick,
        "aria-label": label,
        "data-key": label,
        title: label,
      }),
    );
  };
  return h(
    "div",
    { class: "wide" },
    h(
      "table",
      { class: "matrix", "aria-label": `Collisions of ${preset}` },
      h(
        "tr",
        {},
        h("td"),
        layers.map(([name]) => h("th", { scope: "col" }, h("span", {}, name))),
      ),
      layers.map((row) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, row[0], " ", h("span", { class: "quiet mono" }, row[1])),
          layers.map((column) => cell(row, column)),
        ),
      ),
    ),
  );
}

/** @param {Subject} subject @param {string[]} taken */
function newPreset(subject, taken) {
  const name = h("input", { type: "text", required: true });
  dialog("New collision preset", "Create", [labelled("Name", name)], async () => {
    const isThere =
      taken.includes(name.value) || (await edit(subject, ["layers", "collisionPresets", name.value], { set: [] }));
    if (isThere) location.hash = link("layers", name.value);
    return isThere;
  });
}

/** @param {Content} content @param {Route} route */
export async function layers(content, route) {
  const [subject, all] = [subjectOf(content), at(content.registry, "layers")];
  const named = Object.entries(at(all, "physics").fields ?? {}).map(
    ([name, { value }]) => /** @type {[string, number]} */ ([name, Number(value)]),
  );
  const presets = Object.keys(at(all, "collisionPresets").fields ?? {});
  const chosen = presets.includes(route.id) ? route.id : presets[0];
  const fields = fieldsOf(content, fieldOf(content, content.registryMessage, "layers").type).filter(
    ({ name }) => name !== "collisionPresets",
  );
  const remove =
    chosen &&
    button("Remove preset", () => edit(subject, ["layers", "collisionPresets", chosen], "remove"), { class: "danger" });
  const collisions =
    chosen && named.length
      ? card(
          "Collision matrix",
          h(
            "nav",
            { class: "views", "aria-label": "Presets" },
            presets.map((name) => h("a", { href: amended({}, name), "aria-current": name === chosen }, name)),
          ),
          matrix(
            subject,
            chosen,
            named.sort((a, b) => a[1] - b[1]),
          ),
        )
      : empty("No collision matrix yet", "Name some physics layers, and add a preset.");
  return pane(
    "layers",
    h(
      "div",
      { class: "sheet broad" },
      heading(
        "Layers",
        "Which physics layers collide. Each pair holds both ways.",
        remove,
        button("New preset", () => newPreset(subject, presets), { class: "primary" }),
      ),
      h(
        "div",
        { class: "columns" },
        collisions,
        card(
          "Named layers",
          fields.map((field) => fieldRow(subject, field, at(all, field.name), ["layers", field.name])),
        ),
      ),
    ),
  );
}
