// The frame: tabs, keys, theme, and drawing again when the address or the content changes.

/** @import { Content, Overview, Route, Views } from "./types.js" */
import { get } from "./api.js";
import { h, isDirty, swap } from "./dom.js";
import { hasEdits } from "./grid/edits.js";
import { shownGrid } from "./grid/grid.js";
import { explanation } from "./notices.js";
import { hasPending, hooks, showPending } from "./pending.js";
import { current, link } from "./route.js";
import { saved, step, store, tab } from "./store.js";
import { composites } from "./tabs/composites.js";
import { exchange } from "./tabs/exchange.js";
import { languages } from "./tabs/languages.js";
import { layers } from "./tabs/layers.js";
import { lod } from "./tabs/lod.js";
import { maps } from "./tabs/maps.js";
import { chosenOverlays, overlayChanges, overlayMenu } from "./tabs/overlay.js";
import { prefabs } from "./tabs/prefabs.js";
import { routes } from "./tabs/routes.js";
import { spawnTables } from "./tabs/spawn-tables.js";
import { tables } from "./tabs/tables.js";
import { tags } from "./tabs/tags.js";
import { validation } from "./tabs/validation.js";
import { badge, button, empty, iconButton, words } from "./widgets.js";

const RETRY_MS = 1500;

/** @type {[name: string, title: string, draw: (content: Content, route: Route) => Promise<Node>][]} */
const TABS = [
  ["prefabs", "Prefabs", prefabs],
  ["composites", "Composites", composites],
  ["routes", "Routes", routes],
  ["tables", "Tables", tables],
  ["tags", "Tags", tags],
  ["layers", "Layers", layers],
  ["lod", "LOD", lod],
  ["spawn-tables", "Spawn tables", spawnTables],
  ["maps", "Maps", maps],
  ["languages", "Languages", languages],
  ["validation", "Validation", (_, route) => validation(route)],
  ["exchange", "Import & export", exchange],
  ["overlay", "Overlay", overlayChanges],
];

const app = document.getElementById("app") ?? document.body;
/** @type {Overview | null} */
let overview = null;
/** @type {Views["overlays"]} */
let overlays = { declared: [], started: [] };
let latestDraw = 0;
let drawnRoute = "";
/** A click is lost if its element is replaced between press and release. */
let released = Promise.resolve();

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.dataset.theme = isDark ? "light" : "dark";
  document.querySelector("canvas")?.dispatchEvent(new Event("themechange"));
}

/** @param {"undo" | "redo"} direction @param {string | null | undefined} name */
function stepButton(direction, name) {
  const title = name ? `${words(direction)}: ${name}` : `Nothing to ${direction}`;
  return button(words(direction), () => step(direction), { disabled: !name, title });
}

/** The tab of what an overlay changes is there only while one is chosen. */
function shownTabs() {
  return TABS.filter(([name]) => name !== "overlay" || chosenOverlays(overlays).length > 0);
}

/** @param {Route} route @param {Views["history"] | null} history */
function bar(route, history) {
  const { error = 0, warning = 0 } = overview?.counts ?? {};
  const found = overview?.content?.unregistered;
  const tabs = shownTabs().map(([name, title]) =>
    h(
      "a",
      { href: link(name), "aria-current": name === route.tab && "page", "data-key": `tab ${name}` },
      title,
      name === "validation" && error + warning > 0 && badge(error || warning, error ? "error" : "warning"),
      name === "routes" && !!found && badge(found, "info"),
    ),
  );
  return h(
    "header",
    { class: "bar" },
    h("span", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), "Bakery"),
    h("nav", { "aria-label": "Tabs" }, tabs),
    h("span", { class: "offline", role: "status" }, "Not connected"),
    overlayMenu(overlays),
    stepButton("undo", history?.undo),
    stepButton("redo", history?.redo),
    iconButton("◐", "Switch between light and dark", switchTheme),
  );
}

/** @param {Route} route @param {Content | null} content */
function body(route, content) {
  if (!content) return validation(route);
  const found = TABS.find(([name]) => name === route.tab);
  return found
    ? found[2](content, route)
    : empty("There is no such tab", h("a", { href: link("prefabs") }, "Go to the prefabs"));
}

async function draw(isStale = false) {
  const [own, route] = [++latestDraw, current()];
  app.ariaBusy = "true";
  if (isStale) overview = null;
  const shown = Promise.resolve(overview ?? get("overview"));
  const steps = get("history", { tab }).catch(() => null);
  const offered = overview ? overlays : get("overlays").catch(() => overlays);
  const main = await shown
    .then(({ content }) => body(route, content))
    .catch((error) => empty("This cannot be shown", explanation(error)));
  const [fresh, history] = [await shown.catch(() => null), await steps];
  overlays = await offered;
  await released;
  await saved();
  if (own !== latestDraw) return;
  overview = fresh;
  const isOwn = drawnRoute === location.hash && fresh?.revision === store.seen;
  [drawnRoute, store.drawn, store.seen] = [location.hash, fresh?.revision ?? store.seen, fresh?.revision ?? store.seen];
  swap(app, [bar(route, history), h("main", {}, main)], showPending, isOwn);
  document.title = [route.id, TABS.find(([name]) => name === route.tab)?.[1], "Bakery"].filter(Boolean).join(" · ");
  app.ariaBusy = "false";
}

/** While something is being typed, the page stays as it is. The save is then merged with what has changed. */
async function followDisk() {
  const pause = (/** @type {number} */ ms) => new Promise((resume) => setTimeout(resume, ms));
  for (;;) {
    const isOffline = document.body.classList.contains("is-offline");
    const revision = await get("news", { seen: isOffline ? null : store.seen }).catch(() => null);
    // The news may be of this page's own save, which draws the page itself.
    await saved();
    await pause(0);
    document.body.classList.toggle("is-offline", revision === null);
    const isBusy = isDirty(document.activeElement) || document.querySelector("dialog[open]") || app.ariaBusy === "true";
    if (revision === null) await pause(RETRY_MS);
    else if (isBusy) await pause(100);
    else if (revision !== store.seen || !overview) await draw(true);
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = event.target instanceof HTMLElement ? event.target : document.body;
  const move = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
  const isTyping = target.matches("input:not([type=checkbox]), textarea, select");
  const letter = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  const direction = letter === "y" || (letter === "z" && event.shiftKey) ? "redo" : letter === "z" && "undo";
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
  const grid = shownGrid();
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  // In a text box, these keys are the box's own.
  if (direction && !target.matches("[type=text], [type=search], textarea")) {
    if (grid) grid.step(direction);
    else void step(direction);
  } else if (grid && letter === "s") void grid.save();
  else if (grid && move && isPlain && target.matches("body, [type=search]")) grid.focus();
  else if (move && isPlain && target.matches("body, [type=search], [data-row]")) {
    const rows = [...document.querySelectorAll("a[data-row]")].filter((row) => row instanceof HTMLElement);
    const from = rows.includes(target) ? rows.indexOf(target) : rows.findIndex((row) => row.ariaCurrent === "true");
    rows[from + move]?.focus();
    rows[from + move]?.click();
  } else if (isTyping || !isPlain) return;
  else if (event.key === "/") /** @type {HTMLElement | null} */ (document.querySelector("[type=search]"))?.focus();
  else if (event.key === "[" || event.key === "]") {
    const tabs = shownTabs();
    const position = tabs.findIndex(([name]) => name === current().tab) + (event.key === "]" ? 1 : -1);
    location.hash = link(tabs[(position + tabs.length) % tabs.length][0]);
  } else return;
  event.preventDefault();
}

/** @param {PointerEvent} event */
function onPress(event) {
  // A menu that opens swallows the release.
  if (
    event.button !== 0 ||
    !(event.target instanceof Element) ||
    !event.target.closest("a, button, summary, [type=checkbox], .cells")
  )
    return;
  released = new Promise((resume) => {
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => setTimeout(resume), { once: true });
  });
}

if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
hooks.redraw = () => draw(true);
addEventListener("hashchange", () => draw());
addEventListener("keydown", onKey);
addEventListener("pointerdown", onPress);
addEventListener("beforeunload", (event) => {
  if (
    hasPending() ||
    hasEdits() ||
    shownGrid()?.place.typing ||
    isDirty(document.querySelector("dialog[open] .source"))
  )
    event.preventDefault();
});
await draw();
void followDisk();
