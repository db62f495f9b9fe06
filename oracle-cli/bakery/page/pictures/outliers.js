// Finding the points that lie far from what the others suggest. Medians are used, so that an outlier cannot hide itself.

/** A point is an outlier beyond this many typical distances. */
const THRESHOLD = 3;
/** Fewer points than this suggest nothing. */
const LEAST_POINTS = 5;

/** @param {number[]} values */
function median(values) {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Tukey's line: through the medians of the left third and of the right third. @param {number[]} xs @param {number[]} ys */
function line(xs, ys) {
  const sorted = Float64Array.from(xs).sort();
  const third = Math.floor((xs.length - 1) / 3);
  const centre = (/** @type {(x: number) => boolean} */ isIn) =>
    [xs, ys].map((values) => median(values.filter((_, at) => isIn(xs[at]))));
  const [left, right] = [centre((x) => x <= sorted[third]), centre((x) => x >= sorted[xs.length - 1 - third])];
  const slope = right[0] > left[0] ? (right[1] - left[1]) / (right[0] - left[0]) : 0;
  const level = median(ys.map((y, at) => y - slope * xs[at]));
  // Far from most points, the line would suggest values that no record has.
  const [low, high] = [ys.reduce((a, b) => Math.min(a, b)), ys.reduce((a, b) => Math.max(a, b))];
  return (/** @type {number} */ x) => Math.max(low, Math.min(high, level + slope * x));
}

/** The median of each category. @param {number[]} xs @param {number[]} ys */
function levels(xs, ys) {
  const medians = new Map([...Map.groupBy(ys, (_, at) => xs[at])].map(([x, own]) => [x, median(own)]));
  return (/** @type {number} */ x) => medians.get(x) ?? NaN;
}

/** The usual `y` for each `x`, and the positions of the outliers with the furthest first.
 * @param {number[]} xs @param {number[]} ys @param {boolean} hasCategories */
export function findOutliers(xs, ys, hasCategories) {
  if (xs.length < LEAST_POINTS) return { usual: null, outliers: [] };
  const usual = hasCategories ? levels(xs, ys) : line(xs, ys);
  const distances = ys.map((y, at) => Math.abs(y - usual(xs[at])));
  // The factors make each comparable to a standard deviation. The mean serves where most points are on the line.
  const mean = distances.reduce((sum, one) => sum + one, 0) / distances.length;
  const typical = Math.max(median(distances) > 1e-9 ? 1.4826 * median(distances) : 1.2533 * mean, 1e-9);
  const outliers = [...distances.keys()].filter((at) => distances[at] > THRESHOLD * typical);
  return { usual, outliers: outliers.sort((a, b) => distances[b] - distances[a]) };
}
