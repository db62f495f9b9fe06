// Things drawn to scale on a grid, for maps and composites.

import { svg } from "../dom.js";
import { hue } from "../widgets.js";

const [WIDTH, MARGIN, MOST_LABELS] = [720, 44, 40];

/** @typedef {{ x: number, y: number, prefab: string, title: string, href: string, isFaint?: boolean }} Spot */

/** The grid's lines, one to a round step. @param {number} from @param {number} to @param {number} step */
function ticks(from, to, step) {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.min(50, Math.floor(to / step) - first + 1) }, (_, place) =>
    Number(((first + place) * step).toPrecision(12)),
  );
}

/**
 * Fits `corners` into a picture. `yDirection` is 1 where y grows downwards, and -1 where it grows upwards.
 * @param {number[][]} corners @param {number} height @param {number} least The smallest extent to show. @param {1 | -1} yDirection
 */
export function frame(corners, height, least, yDirection) {
  const [[centreX, spanX], [centreY, spanY]] = [0, 1].map((axis) => {
    const [low, high] = [Math.min, Math.max].map((pick) =>
      corners.reduce((best, corner) => pick(best, corner[axis]), corners[0][axis]),
    );
    return [(low + high) / 2, Math.max(high - low, least)];
  });
  const scale = Math.min((WIDTH - 2 * MARGIN) / spanX, (height - 2 * MARGIN) / spanY);
  const x = (/** @type {number} */ own) => WIDTH / 2 + (own - centreX) * scale;
  const y = (/** @type {number} */ own) => height / 2 + (own - centreY) * scale * yDirection;
  const power = 10 ** Math.floor(Math.log10(60 / scale));
  const step = power * ([1, 2, 5].find((factor) => power * factor * scale >= 60) ?? 10);
  const grid = [
    ...ticks(centreX - WIDTH / 2 / scale, centreX + WIDTH / 2 / scale, step).flatMap((at) => [
      svg("line", { x1: x(at), x2: x(at), y2: height }),
      svg("text", { x: x(at) + 3, y: height - 4 }, at),
    ]),
    ...ticks(centreY - height / 2 / scale, centreY + height / 2 / scale, step).flatMap((at) => [
      svg("line", { y1: y(at), y2: y(at), x2: WIDTH }),
      svg("text", { x: 3, y: y(at) - 3 }, at),
    ]),
  ];

  /** Each spot has its own shape around its place. Labels step up until they are clear of each other.
   * @template {Spot} S @param {string} label @param {S[]} spots @param {(spot: S) => SVGElement[]} shape @param {SVGElement[]} under */
  const draw = (label, spots, shape, under = []) => {
    /** @type {number[][]} */
    const taken = [];
    const marks = spots.map((spot) => {
      const [left, top] = [x(spot.x), y(spot.y)];
      let line = top - 14;
      const hasLabel = spots.length <= MOST_LABELS && !spot.isFaint;
      while (
        hasLabel &&
        taken.some(
          ([otherX, otherY, length]) =>
            Math.abs(otherX - left) < (length + spot.prefab.length) * 3.2 && Math.abs(otherY - line) < 12,
        )
      )
        line -= 13;
      if (hasLabel) taken.push([left, line, spot.prefab.length]);
      return svg(
        "a",
        {
          href: spot.href,
          class: spot.isFaint ? "spot faint" : "spot",
          transform: `translate(${left} ${top})`,
          style: { "--color": hue(spot.prefab) },
        },
        svg("title", {}, spot.title),
        line < top - 14 && svg("line", { y1: -6, y2: line - top + 3, class: "leader" }),
        shape(spot),
        hasLabel && svg("text", { y: line - top }, spot.prefab),
      );
    });
    return svg(
      "svg",
      { class: "plan", viewBox: `0 0 ${WIDTH} ${height}`, role: "group", "aria-label": label },
      svg("g", { class: "lines", "aria-hidden": true }, grid),
      under,
      marks,
    );
  };
  return { x, y, scale, draw };
}
