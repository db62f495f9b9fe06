// Composites: the list, the editor, and the parts that a seed gives.

/** @import { Content, Part, Route, Row } from "../types.js" */
import { get } from "../api.js";
import { h, svg } from "../dom.js";
import { textBox } from "../form/controls.js";
import { attachments } from "../form/prefab.js";
import { explanation } from "../notices.js";
import { inspector } from "../record/inspector.js";
import { recordList } from "../record/list.js";
import { amend, amended, link, recordLink } from "../route.js";
import { badge, button, card, counted, empty, labelled, searchBox, select } from "../widgets.js";
import { frame } from "./plan.js";
import { newPrefab } from "./prefab-dialogs.js";
import { categoriesOf } from "./prefabs.js";

/** Each part's matrix in the composite's own space. @param {Part[]} parts */
function placed(parts) {
  /** @type {DOMMatrix[]} */
  const matrices = [];
  for (const {
    parent,
    position,
    rotation: [x, y, z, w],
    scale,
  } of parts) {
    const degrees = (Math.atan2(Math.hypot(x, y, z), w) * 360) / Math.PI;
    matrices.push(
      (parent === null ? new DOMMatrix() : matrices[parent])
        .translate(...position)
        .rotateAxisAngle(x, y, z, degrees)
        .scale(...scale),
    );
  }
  return matrices;
}

/** @param {Part[]} parts @param {"y" | "z"} up The axis that points up the screen. */
function picture(parts, up) {
  const spots = placed(parts).map((matrix, place) => {
    const [{ prefab, point, parent }, at, ahead] = [
      parts[place],
      matrix.transformPoint(),
      matrix.transformPoint({ z: 1, w: 0 }),
    ];
    const title = `${prefab}${point && ` on ${point}`} at ${[at.x, at.y, at.z].map((one) => Number(one.toFixed(2))).join(", ")}`;
    return { x: at.x, y: at[up], prefab, parent, title, href: recordLink("prefabs", prefab), ahead };
  });
  const { x, y, draw } = frame(
    spots.map((spot) => [spot.x, spot.y]),
    300,
    0.4,
    -1,
  );
  const ties = spots.flatMap((spot) =>
    spot.parent === null
      ? []
      : svg("line", {
          class: "tie",
          x1: x(spot.x),
          y1: y(spot.y),
          x2: x(spots[spot.parent].x),
          y2: y(spots[spot.parent].y),
        }),
  );
  return draw(
    "Plan",
    spots,
    ({ parent, ahead }) => [
      svg("circle", { r: parent === null ? 13 : Math.min(20, 3 + 5 * Math.hypot(ahead.x, ahead.y, ahead.z)) }),
      svg("line", { x2: ahead.x * 16, y2: -ahead[up] * 16 }),
    ],
    ties,
  );
}

/** @param {string} id @param {Route} route */
async function plan(id, { params }) {
  const { seed = "1", side } = params;
  const holding = params.when?.split("\n") ?? [];
  const drawn = await get("plan", { id, seed, conditions: JSON.stringify(holding) }).catch((error) =>
    explanation(/^\d{1,19}$/.test(seed) ? error : "a seed is a whole number from 0 to 2⁶⁴ − 1"),
  );
  const controls = h(
    "div",
    { class: "actions" },
    labelled(
      "Seed",
      textBox({ label: "Seed" }, seed, (text) => amend({ seed: text.trim() })),
    ),
    button("Roll", () => amend({ seed: Math.floor(Math.random() * 1e6) })),
    select(
      "View",
      [
        ["", "From above (x, z)"],
        ["true", "From the front (x, y)"],
      ],
      side ?? "",
      (value) => amend({ side: value }),
    ),
  );
  if (drawn instanceof Node) return card("Plan", controls, drawn);
  controls.append(
    ...[...new Set([...drawn.conditions, ...holding])].map((name) => {
      const onchange = () =>
        amend({
          when: (holding.includes(name) ? holding.filter((one) => one !== name) : [...holding, name]).join("\n"),
        });
      return h(
        "label",
        { class: "chip" },
        h("input", { type: "checkbox", checked: holding.includes(name), onchange, "data-key": `when ${name}` }),
        name,
      );
    }),
  );
  const leftOut = drawn.leftOut
    .slice(0, 8)
    .map(({ prefab, needs }) => `${prefab} (${needs === null ? "by chance" : `needs ${needs}`})`);
  const account = `${counted(drawn.parts.length - 1, "part")}.${leftOut.length ? ` Left out: ${leftOut.join(", ")}.` : ""}`;
  return card("Plan", controls, picture(drawn.parts, side ? "y" : "z"), h("p", { class: "quiet" }, account));
}

/** @param {Content} content @param {Route} route */
export async function composites(content, route) {
  const { q, category = "" } = route.params;
  const count = (/** @type {Row} */ { cells }) =>
    badge(Array.isArray(cells.attachments) ? cells.attachments.length : 0);
  const { chosen, list } = await recordList(route, { table: "prefabs", composite: true, q, category }, count);
  const tools = h(
    "div",
    { class: "tools" },
    searchBox("Search composites"),
    select(
      "Filter by category",
      [["", "Any category"], ...categoriesOf(content)],
      category,
      (value) => (location.hash = amended({ category: value, from: "" }, "")),
      { class: "grow" },
    ),
    button("New", () => newPrefab(content, "", true), { class: "primary", "aria-label": "New composite" }),
  );
  const detail = chosen
    ? await inspector(content, route, "prefabs", chosen, {
        first: async (subject, own) => [await plan(own.id, route), attachments(subject, own)],
        actions: (_, { id }) => [h("a", { class: "button", href: link("prefabs", id) }, "All values")],
      })
    : empty("No composites", "A composite is a prefab with attachments.");
  return h("div", { class: "split" }, h("section", { class: "list" }, tools, list), detail);
}
