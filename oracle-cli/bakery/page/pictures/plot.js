// One column against another. The points are painted on a canvas, since there may be 100,000.

/** @import { Column, Params, Route } from "../types.js" */
import { get } from "../api.js";
import { h } from "../dom.js";
import { labelOf } from "../grid/columns.js";
import { amend, amended } from "../route.js";
import { counted, empty, select } from "../widgets.js";
import { findOutliers } from "./outliers.js";

const MARGIN = { left: 84, right: 28, top: 24, bottom: 54 };
const [MOST_LISTED, MOST_LABELLED] = [12, 6];
/** How near the pointer must be to a point, in pixels. */
const REACH = 14;

/** @param {number} value */
const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 6 });

class Axis {
  /** @param {Column} column @param {boolean} isLog */
  constructor({ key, type }, isLog) {
    this.label = labelOf(key);
    this.names = type.kind === "enum" ? type.values : type.kind === "bool" ? ["no", "yes"] : null;
    this.isWhole = type.kind === "number" && type.whole;
    this.isLog = isLog && !this.names;
    this.low = 0;
    this.high = 1;
  }

  /** Where a value lies on the axis, which on a logarithmic one is its exponent. @param {number} value */
  along(value) {
    return this.isLog ? Math.log10(value) : value;
  }

  /** @param {number} along */
  text(along) {
    return this.names?.[along] ?? figure(this.isLog ? 10 ** along : along);
  }

  /** @param {number[]} places */
  fit(places) {
    const [low, high] = [places.reduce((a, b) => Math.min(a, b)), places.reduce((a, b) => Math.max(a, b))];
    const room = this.names ? 0.5 : (high - low || Math.abs(high) || 1) * 0.06;
    [this.low, this.high] = [low - room, high + room];
  }

  /** From 0 at one end to 1 at the other. @param {number} along */
  fraction(along) {
    return (along - this.low) / (this.high - this.low);
  }

  /** Round values, about this many. @param {number} count */
  ticks(count) {
    const rough = (this.high - this.low) / Math.max(1, count);
    const ticks = [];
    if (this.isLog && rough < 1) {
      for (let power = Math.floor(this.low); power <= this.high; power++)
        for (const factor of rough < 0.4 ? [1, 2, 5] : [1]) ticks.push(power + Math.log10(factor));
      return ticks.filter((tick) => tick >= this.low && tick <= this.high);
    }
    const power = 10 ** Math.floor(Math.log10(rough));
    const round = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
    const step = this.names || this.isWhole || this.isLog ? Math.max(1, round) : round;
    for (let at = 0; at <= count + 1; at++) ticks.push((Math.ceil(this.low / step) + at) * step + 0);
    return ticks.filter((tick) => tick <= this.high);
  }
}

/** @typedef {{ ids: string[], xs: number[], ys: number[], x: Axis, y: Axis } & ReturnType<typeof findOutliers>} Points */

/** A canvas takes no `var()`, so the page works the colour out. @param {HTMLElement} element @param {string} name */
function colour(element, name) {
  element.style.color = `var(--${name})`;
  return getComputedStyle(element).color;
}

/** Paints the plot, and gives each point's place in pixels. @param {HTMLCanvasElement} canvas @param {Points} points @param {string} opened */
function paint(canvas, { ids, xs, ys, x, y, usual, outliers }, opened) {
  const { clientWidth: width, clientHeight: height } = canvas;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const across = (/** @type {number} */ along) => MARGIN.left + x.fraction(along) * (right - MARGIN.left);
  const down = (/** @type {number} */ along) => bottom - y.fraction(along) * (bottom - MARGIN.top);
  // The points of one category are spread out, so that they do not hide each other.
  const spread = (/** @type {Axis} */ axis, /** @type {number} */ turn) => (axis.names ? ((turn % 1) - 0.5) * 0.5 : 0);
  const lefts = xs.map((along, at) => across(along + spread(x, 0.5 + at * 0.618034)));
  const tops = ys.map((along, at) => down(along + spread(y, 0.5 + at * 0.754878)));
  const pen = canvas.getContext("2d");
  if (!pen) return { lefts, tops };
  const [line, quiet, text, info, error, accent] = ["line", "quiet", "text", "info", "error", "accent"].map((name) =>
    colour(canvas, name),
  );
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `12px ${getComputedStyle(canvas).fontFamily}`;
  pen.textBaseline = "middle";
  /** @param {string} style @param {number[]} ends */
  const stroke = (style, [x1, y1, x2, y2]) => {
    pen.strokeStyle = style;
    pen.stroke(new Path2D(`M${x1} ${y1}L${x2} ${y2}`));
  };
  /** @param {string} words @param {string} style @param {CanvasTextAlign} align @param {number} left @param {number} top */
  const write = (words, style, align, left, top) => {
    [pen.fillStyle, pen.textAlign] = [style, align];
    pen.fillText(words, left, top);
  };
  for (const tick of x.ticks((right - MARGIN.left) / 100)) {
    stroke(line, [across(tick), MARGIN.top, across(tick), bottom]);
    write(x.text(tick), quiet, "center", across(tick), bottom + 14);
  }
  for (const tick of y.ticks((bottom - MARGIN.top) / 60)) {
    stroke(line, [MARGIN.left, down(tick), right, down(tick)]);
    write(y.text(tick), quiet, "right", MARGIN.left - 8, down(tick));
  }
  write(x.label, text, "center", (MARGIN.left + right) / 2, height - 16);
  write(y.label, text, "left", 12, 11);

  pen.save();
  pen.clip(new Path2D(`M${MARGIN.left} ${MARGIN.top}H${right}V${bottom}H${MARGIN.left}Z`));
  pen.setLineDash([5, 4]);
  if (usual && !x.names) {
    const steps = Array.from({ length: 201 }, (_, at) => x.low + ((x.high - x.low) * at) / 200);
    pen.strokeStyle = quiet;
    pen.stroke(new Path2D(`M${steps.map((along) => `${across(along)} ${down(usual(along))}`).join("L")}`));
  }
  for (const along of usual && x.names ? new Set(xs) : [])
    stroke(quiet, [across(along - 0.35), down(usual?.(along) ?? 0), across(along + 0.35), down(usual?.(along) ?? 0)]);
  pen.restore();

  /** @param {number} at @param {string} style @param {number} radius */
  const dot = (at, style, radius) => {
    pen.fillStyle = style;
    pen.beginPath();
    pen.arc(lefts[at], tops[at], radius, 0, 2 * Math.PI);
    pen.fill();
  };
  const isCrowded = ids.length > 2000;
  [pen.fillStyle, pen.globalAlpha] = [info, isCrowded ? 0.25 : 0.7];
  for (let at = 0; at < ids.length; at++) {
    if (isCrowded) pen.fillRect(lefts[at] - 1, tops[at] - 1, 2, 2);
    else dot(at, info, 5);
  }
  pen.globalAlpha = 1;
  for (const at of outliers.slice(0, MOST_LISTED)) dot(at, error, 5);
  const named = [...new Set([ids.indexOf(opened), ...outliers.slice(0, MOST_LABELLED)])].filter((at) => at >= 0);
  for (const [rank, at] of named.entries()) {
    if (ids[at] === opened) dot(at, accent, 7);
    const isCovered = named
      .slice(0, rank)
      .some((one) => Math.abs(tops[one] - tops[at]) < 13 && Math.abs(lefts[one] - lefts[at]) < 110);
    const isRight = lefts[at] > width * 0.75;
    if (!isCovered) write(ids[at], text, isRight ? "right" : "left", lefts[at] + (isRight ? -11 : 11), tops[at]);
  }
  return { lefts, tops };
}

/** @param {Points} points @param {string} opened */
function picture(points, opened) {
  const { ids, xs, ys, x, y } = points;
  const canvas = h("canvas", { role: "img", "aria-label": `${y.label} against ${x.label}` });
  const tip = h("div", { class: "tip", hidden: true });
  let [lefts, tops] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  const repaint = () => canvas.isConnected && ({ lefts, tops } = paint(canvas, points, opened));
  new ResizeObserver(repaint).observe(canvas);
  canvas.addEventListener("themechange", repaint);
  const nearest = (/** @type {MouseEvent} */ { offsetX, offsetY }) => {
    let [found, least] = [-1, REACH ** 2];
    for (let at = 0; at < lefts.length; at++) {
      const distance = (lefts[at] - offsetX) ** 2 + (tops[at] - offsetY) ** 2;
      if (distance < least) [found, least] = [at, distance];
    }
    return found;
  };
  canvas.addEventListener("mousemove", (event) => {
    const at = nearest(event);
    tip.hidden = at < 0;
    canvas.style.cursor = at < 0 ? "" : "pointer";
    if (at < 0) return;
    tip.replaceChildren(
      h("strong", {}, ids[at]),
      h("div", {}, `${x.label}: ${x.text(xs[at])}`),
      h("div", {}, `${y.label}: ${y.text(ys[at])}`),
    );
    tip.style.left = `${Math.min(lefts[at] + 12, canvas.clientWidth - tip.offsetWidth)}px`;
    tip.style.top = `${Math.min(tops[at] + 12, canvas.clientHeight - tip.offsetHeight)}px`;
  });
  canvas.addEventListener("mouseleave", () => (tip.hidden = true));
  canvas.addEventListener(
    "click",
    (event) => nearest(event) >= 0 && (location.hash = amended({}, ids[nearest(event)])),
  );
  return h("div", { class: "plot" }, canvas, tip);
}

/** @param {Points} points */
function outlierList({ ids, xs, ys, y, usual, outliers }) {
  if (!usual) return null;
  const links = outliers.slice(0, MOST_LISTED).map((at) => {
    const expected = Number((y.isLog ? 10 ** usual(xs[at]) : usual(xs[at])).toPrecision(3));
    const about = h("span", { class: "quiet" }, `${y.text(ys[at])}, usually ${figure(expected)}`);
    return h("a", { class: "chip", href: amended({}, ids[at]) }, ids[at], about);
  });
  const more =
    outliers.length > links.length &&
    h("span", { class: "quiet" }, `and ${figure(outliers.length - links.length)} more`);
  const title = h("strong", {}, links.length ? "Far from the dashed line:" : "No record is far from the dashed line.");
  return h("nav", { class: "outliers chips", "aria-label": "Outliers" }, title, links, more);
}

/** @param {Column[]} all @param {Params} search @param {Route} route */
export async function plot(all, search, { id, params }) {
  const columns = all.filter(({ plots }) => plots);
  if (!columns.length) return empty("There is nothing to plot", "This table has no column of numbers.");
  // Until two are chosen, the first numbers that are shown will do. A key is only a name.
  const shown = String(search.columns).split(",");
  const rank = (/** @type {Column} */ { key, type, unique }) =>
    (shown.includes(key) ? 0 : 1) + (type.kind === "number" && !unique ? 0 : 2);
  const [first, second = first] = columns.toSorted((a, b) => rank(a) - rank(b));
  const xColumn = columns.find(({ key }) => key === params.x) ?? second;
  const yColumn = columns.find(({ key }) => key === params.y) ?? first;
  const [x, y] = [new Axis(xColumn, !!params.logX), new Axis(yColumn, !!params.logY)];
  const answer = await get("plot", { ...search, sort: "", x: xColumn.key, y: yColumn.key });
  const kept = [...answer.ids.keys()].filter((at) => Number.isFinite(x.along(answer.xs[at]) + y.along(answer.ys[at])));
  const [xs, ys] = [kept.map((at) => x.along(answer.xs[at])), kept.map((at) => y.along(answer.ys[at]))];

  /** @param {string} label @param {Column} column @param {Axis} axis @param {string} name @param {string} logName */
  const menu = (label, column, axis, name, logName) => {
    const choose = (/** @type {string} */ key) =>
      (location.hash = amended({ x: xColumn.key, y: yColumn.key, [name]: key }));
    const onchange = () => amend({ [logName]: !axis.isLog });
    const log = h("input", {
      type: "checkbox",
      checked: axis.isLog,
      "aria-label": `${label}, logarithmic`,
      "data-key": logName,
      onchange,
    });
    const options = columns.map(({ key }) => [key, labelOf(key)]);
    return [
      select(label, options, column.key, choose),
      !axis.names && h("label", { class: "control" }, log, "log scale"),
    ];
  };
  const notes = [
    counted(kept.length, "record"),
    answer.lacking > 0 && `${figure(answer.lacking)} without both values`,
    kept.length < answer.ids.length && `${figure(answer.ids.length - kept.length)} not above zero`,
  ];
  const tools = h(
    "div",
    { class: "tools line" },
    menu("Vertical axis", yColumn, y, "y", "logY"),
    h("strong", {}, "against"),
    menu("Horizontal axis", xColumn, x, "x", "logX"),
    h("span", { class: "quiet" }, notes.filter(Boolean).join(" · ")),
  );
  if (!kept.length) return h("div", { class: "picture" }, tools, empty("No record has both values"));
  x.fit(xs);
  y.fit(ys);
  const found = y.names ? { usual: null, outliers: [] } : findOutliers(xs, ys, !!x.names);
  const points = { ids: kept.map((at) => answer.ids[at]), xs, ys, x, y, ...found };
  return h("div", { class: "picture" }, tools, picture(points, id), outlierList(points));
}
