// Maps, with their placements plotted.

/** @import { Content, Route } from "../types.js" */
import { get } from "../api.js";
import { h, svg } from "../dom.js";
import { brief } from "../form/values.js";
import { recordList } from "../record/list.js";
import { amended, recordLink } from "../route.js";
import { badge, card, counted, dot, empty, heading, hue, pane, searchBox } from "../widgets.js";
import { frame } from "./plan.js";

/** @param {string} id @param {Route} route */
async function map(id, { params: { only } }) {
  const { placements = [] } = await get("exported", { table: "maps", id });
  if (!placements.length)
    return empty("This map places no prefab", "In Tiled, give an object a prefab's id as its class.");
  const { scale, draw } = frame(
    placements.flatMap(({ x, y, width, height }) => [
      [x, y],
      [x + width, y + height],
    ]),
    440,
    64,
    1,
  );
  const spots = placements.map((one) => {
    const title = [`${one.name || one.prefab} at ${one.x}, ${one.y}`, brief(one.components)].filter(Boolean).join("\n");
    return { ...one, title, href: recordLink("prefabs", one.prefab), isFaint: !!only && one.prefab !== only };
  });
  const plot = draw("Placements", spots, ({ width, height, rotation }) => [
    width && height
      ? svg("rect", {
          width: Math.max(3, width * scale),
          height: Math.max(3, height * scale),
          rx: 2,
          transform: `rotate(${rotation})`,
        })
      : svg("circle", { r: 5 }),
  ]);
  const legend = [...Map.groupBy(placements, ({ prefab }) => prefab)].map(([prefab, own]) =>
    h(
      "a",
      {
        class: "chip",
        href: amended({ only: prefab === only ? "" : prefab }, id),
        "aria-current": prefab === only,
        "data-key": `only ${prefab}`,
      },
      dot(hue(prefab)),
      prefab,
      badge(own.length),
    ),
  );
  return pane(
    `map ${id}`,
    h(
      "div",
      { class: "sheet broad" },
      heading(id, `${counted(placements.length, "placement")}, in map pixels. Maps are edited in Tiled.`),
      card("Placements", h("p", { class: "chips" }, legend), plot),
    ),
  );
}

/** @param {Content} content @param {Route} route */
export async function maps(content, route) {
  if (!content.tables[3].count) return empty("No maps yet", "Save a Tiled map under content/maps.");
  const { chosen, list } = await recordList(route, { table: "maps", q: route.params.q }, () => null);
  return h(
    "div",
    { class: "split" },
    h("section", { class: "list" }, h("div", { class: "tools" }, searchBox("Search maps")), list),
    chosen && (await map(chosen, route)),
  );
}
