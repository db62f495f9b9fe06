// Distance bands for each LOD in use, under each profile.

/** @import { Content, Profile, Route } from "../types.js" */
import { get } from "../api.js";
import { h } from "../dom.js";
import { sentence } from "../notices.js";
import { offset, PAGE, pager } from "../record/list.js";
import { amend } from "../route.js";
import { card, counted, empty, heading, mention, pane, select, words } from "../widgets.js";

const BUDGETS = [
  ["", "Memory up to 60%"],
  ["0.7", "Memory above 60%"],
  ["0.9", "Memory above 80%"],
];

/** @param {number} distance */
const metres = (distance) => `${Number(distance.toFixed(1))}`;

/** @param {string} name @param {Profile} profile @param {number} far Where the scale ends. */
function bands(name, { bands, lod }, far) {
  const parts = bands.map(([level, start], place) => {
    const end = bands[place + 1]?.[1];
    const title = `${level}: ${end === undefined ? "from " : ""}${metres(start)}${end === undefined ? "" : `–${metres(end)}`} m`;
    const style = { width: `${(((end ?? far) - start) / far) * 100}%` };
    return h(
      "span",
      { class: `band ${level.toLowerCase().replace(" ", "-")}`, role: "img", "aria-label": title, title, style },
      h("span", {}, level),
      h("small", {}, metres(start)),
    );
  });
  const shadows = `Shadows: ${words(lod.shadowMode).replace(/^(?!LOD)./, (first) => first.toLowerCase())}${lod.shadowCullDistance ? `, to ${metres(lod.shadowCullDistance)} m` : ""}`;
  return h(
    "div",
    { class: "profile", role: "group", "aria-label": name },
    h("span", {}, name),
    h("div", { class: "bands" }, parts),
    h("span", { class: "quiet" }, shadows),
  );
}

/** @param {Content} _ @param {Route} route */
export async function lod(_, route) {
  const { memory = "" } = route.params;
  const groups = (await get("lods", { memory })).sort((a, b) => b.count - a.count);
  if (!groups.length) return empty("No levels of detail yet", sentence("give a prefab or a route a `lod`."));
  const cards = groups.slice(offset(route), offset(route) + PAGE).map(({ count, prefabs, profiles }) => {
    const far = 1.15 * Math.max(1, ...profiles.map(({ bands }) => bands.at(-1)?.[1] ?? 0));
    const users = h(
      "p",
      { class: "chips" },
      prefabs.map((id) => h("span", { class: "chip" }, mention("prefabs", id))),
      count > prefabs.length && `and ${count - prefabs.length} more`,
    );
    return card(
      `${counted(count, "prefab")} · ${profiles[0].lod.qualityPreset}`,
      users,
      bands("Standard", profiles[0], far),
      bands("WebGL", profiles[1], far),
    );
  });
  return pane(
    "lod",
    h(
      "div",
      { class: "sheet broad" },
      heading(
        "Levels of detail",
        "What the game draws at each distance, in metres. Change a LOD in its prefab or its route.",
        select("Memory in use", BUDGETS, memory, (value) => amend({ memory: value })),
      ),
      cards,
      pager(route, groups.length),
    ),
  );
}
