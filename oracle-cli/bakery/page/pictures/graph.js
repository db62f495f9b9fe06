// References as boxes and arrows: a recipe chain or a tech tree from left to right, and a dialogue from the top down.

/** @import { Graph, Params, Route } from "../types.js" */
/** @import { Route as Edge, Size, Slot } from "./layout.js" */
import { get } from "../api.js";
import { h, svg } from "../dom.js";
import { amended, recordLink } from "../route.js";
import { counted, empty, hue, iconButton, select, words } from "../widgets.js";
import { layOut } from "./layout.js";

/** The name of the graph of one record's elements. */
const ELEMENTS = ".";
const PADDING = 24;
const [LEAST_ZOOM, LEAST_FITTING_ZOOM, MOST_ZOOM] = [0.15, 0.6, 2];

/** The zoom that was chosen for each graph, which outlasts a redraw. @type {Map<string, number>} */
const zooms = new Map();

/** The line through an edge's slots, as points of `along` and `across`. @param {Edge} edge @param {boolean} hasLabels */
function pointsOf({ slots, isReversed }, hasLabels) {
  const [first, last] = [slots[0], slots[slots.length - 1]];
  // An edge that runs backwards meets its nodes off their middle, clear of those that run forwards.
  const aside = (/** @type {Slot} */ node) => (isReversed || first === last ? node.size.across / 4 : 0);
  const start = [first.along + first.size.along / 2, first.across + aside(first)];
  if (first === last) return [start, [slots[1].along, slots[1].across], [start[0], first.across - aside(first)]];
  const between = slots
    .slice(1, -1)
    .filter(({ rank }) => hasLabels || rank % 2 === 0)
    .flatMap(({ along, across, size }) => [
      [along - size.along / 2, across],
      [along + size.along / 2, across],
    ]);
  const points = [start, ...between, [last.along - last.size.along / 2, last.across + aside(last)]];
  return isReversed ? points.toReversed() : points;
}

/** @param {Graph} graph @param {string} table @param {string} opened */
function drawing({ nodes, edges, needs, via, focus }, table, opened) {
  const isDown = via === ELEMENTS;
  /** @type {(width: number, height: number) => Size} */
  const sized = (width, height) => (isDown ? { along: height, across: width } : { along: width, across: height });
  /** @type {(along: number, across: number) => number[]} */
  const point = (along, across) => (isDown ? [across, along] : [along, across]).map((one) => one + PADDING);
  const labelSize = (/** @type {string} */ text) =>
    text ? sized(Math.min(150, 16 + text.length * 6.6), text.length > 20 ? 36 : 20) : sized(8, 8);
  const laid = layOut(
    nodes.map((node) => (node.table ? sized(168, 46) : sized(230, 78))),
    edges.map(([from, to]) => (needs ? [to, from] : [from, to])),
    edges.map(([, , label]) => labelSize(label)),
  );
  const box = (/** @type {Slot} */ { along, across, size }) => {
    const [left, top] = point(along - size.along / 2, across - size.across / 2);
    const [width, height] = isDown ? [size.across, size.along] : [size.along, size.across];
    return { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
  };

  // Where the ranks between the nodes hold no label, an edge crosses them in one curve.
  const hasLabels = edges.some(([, , label]) => label);
  const lines = laid.routes.map((route) => {
    const points = pointsOf(route, hasLabels);
    let path = `M${point(points[0][0], points[0][1])}`;
    for (let at = 1; at < points.length; at++) {
      const [[along, across], [toAlong, toAcross]] = [points[at - 1], points[at]];
      const middle = (along + toAlong) / 2;
      path += `C${point(middle, across)} ${point(middle, toAcross)} ${point(toAlong, toAcross)}`;
    }
    return svg("path", { d: path, class: route.isReversed ? "edge back" : "edge", "marker-end": "url(#arrow)" });
  });
  const labels = edges.map(
    ([, , text], at) =>
      text && h("span", { class: "edge-label", title: text, style: box(laid.routes[at].label) }, h("span", {}, text)),
  );
  const boxes = nodes.map(({ id, title, table: own }, node) => {
    const light = (/** @type {boolean} */ isLit) => () => {
      for (const [at, [from, to]] of edges.entries())
        lines[at].classList.toggle("lit", isLit && (from === node || to === node));
    };
    const attributes = {
      class: own ? "vertex" : "vertex element",
      href: own && (own === table ? amended({}, id) : recordLink(own, id)),
      title,
      "aria-current": own === table && id === (opened || focus),
      style: { ...box(laid.nodes[node]), "--color": own ? hue(own) : "var(--line)" },
      onmouseenter: light(true),
      onmouseleave: light(false),
    };
    const name =
      (!own || own !== table || title !== id) &&
      h("span", { class: "quiet mono" }, own && own !== table ? `${own}/${id}` : id);
    return h(own ? "a" : "div", attributes, h("span", { class: "title" }, title), name);
  });
  const [width, height] = point(laid.size.along + PADDING, laid.size.across + PADDING);
  const marker = {
    id: "arrow",
    viewBox: "0 0 8 8",
    refX: 7.5,
    refY: 4,
    markerWidth: 9,
    markerHeight: 9,
    markerUnits: "userSpaceOnUse",
    orient: "auto",
  };
  const arrows = svg(
    "svg",
    { width, height, "aria-hidden": true },
    svg("marker", marker, svg("path", { d: "M0 0L8 4L0 8Z" })),
    lines,
  );
  return {
    width,
    element: h("div", { class: "graph", style: { width: `${width}px`, height: `${height}px` } }, arrows, labels, boxes),
  };
}

/** The drawing in a frame that scrolls and zooms. @param {Graph} graph @param {string} table @param {string} opened */
function frame(graph, table, opened) {
  const { width, element } = drawing(graph, table, opened);
  const key = `graph ${table} ${graph.via} ${graph.focus}`;
  const scroller = h(
    "div",
    { class: "graph-view", "data-scroll": key, role: "group", "aria-label": "Graph", tabindex: 0 },
    element,
  );
  const fitting = () => Math.min(1, Math.max(LEAST_FITTING_ZOOM, (scroller.clientWidth - 2) / width));
  const apply = () => element.style.setProperty("zoom", String(zooms.get(key) ?? fitting()));
  new ResizeObserver(apply).observe(scroller, { box: "border-box" });
  const zoom = (/** @type {number} */ factor) => () => {
    zooms.set(key, Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, (zooms.get(key) ?? fitting()) * factor)));
    apply();
  };
  const buttons = h(
    "div",
    { class: "zoom" },
    iconButton("−", "Zoom out", zoom(0.8)),
    iconButton("+", "Zoom in", zoom(1.25)),
  );
  return h("div", { class: "graph-frame" }, scroller, buttons);
}

/** The elements of one record, for its form. @param {string} table @param {string} id */
export async function recordGraph(table, id) {
  const graph = await get("graph", { table, id, via: ELEMENTS });
  const cut = graph.more > 0 && h("p", { class: "quiet" }, `${counted(graph.more, "more element")} left out`);
  return h("section", { class: "card" }, frame(graph, table, id), cut);
}

/** @param {Params} search @param {Route} route */
export async function tableGraph(search, { id, params }) {
  const graph = await get("graph", { ...search, id, via: params.via });
  const { choices, via, needs, focus, nodes, more } = graph;
  if (!via)
    return empty("There is nothing to draw", "No record of this table has a parent or a field that names another.");
  const options = choices.map((name) => [name, name === ELEMENTS ? "Within one record" : words(name)]);
  const meaning = needs ? "An arrow leads from a record to those that name it." : "An arrow leads to what is named.";
  const scope =
    via === ELEMENTS
      ? `This is ${focus ?? "no record"}; search to see another.`
      : focus && `This is the chain of ${focus}.`;
  const tools = h(
    "div",
    { class: "tools line" },
    select("References", options, via, (name) => (location.hash = amended({ via: name }))),
    h("span", { class: "quiet" }, [scope, meaning].filter(Boolean).join(" ")),
    via !== ELEMENTS && focus && h("a", { href: amended({}, "") }, "Show all"),
    more > 0 &&
      h(
        "span",
        { class: "badge warning" },
        `${more.toLocaleString("en")} more are left out; search, or click a record`,
      ),
  );
  return h(
    "div",
    { class: "picture" },
    tools,
    nodes.length ? frame(graph, String(search.table), id) : empty("No record here has such a reference"),
  );
}
