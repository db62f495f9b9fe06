// Laying a directed graph out in ranks, so that its edges run one way and cross little.
// `along` is the way that they run, and `across` the other. Each edge passes through a slot in every rank between its ends.

/**
 * @typedef {{ along: number, across: number }} Size
 * @typedef {{ rank: number, size: Size, along: number, across: number, before: Slot[], after: Slot[] }} Slot
 * @typedef {{ slots: Slot[], label: Slot, isReversed: boolean }} Route
 */

const SWEEPS = 8;
const GAP = { along: 34, across: 14 };
/** The room between parts of the graph that are not connected. */
const PART_GAP = 22;

/** @param {number} rank @param {Size} size @returns {Slot} */
function slot(rank, size) {
  return { rank, size, along: 0, across: 0, before: [], after: [] };
}

/** Each node's rank. An edge that closes a loop, as a reply that leads back does, is left to run backwards.
 * @param {number} count @param {number[][]} edges */
function ranksOf(count, edges) {
  const targets = Array.from({ length: count }, () => /** @type {number[]} */ ([]));
  for (const [from, to] of edges) targets[from].push(to);
  const [finished, seen] = [/** @type {number[]} */ ([]), new Set()];
  const visit = (/** @type {number} */ node) => {
    if (seen.has(node)) return;
    seen.add(node);
    for (const target of targets[node]) visit(target);
    finished.push(node);
  };
  const named = new Set(edges.map(([, to]) => to));
  for (const node of [...targets.keys()].toSorted((a, b) => Number(named.has(a)) - Number(named.has(b)))) visit(node);

  const [order, ranks] = [new Map(finished.map((node, at) => [node, at])), targets.map(() => 0)];
  const onward = (/** @type {number} */ node) =>
    targets[node].filter((to) => (order.get(to) ?? 0) < (order.get(node) ?? 0));
  for (const node of finished.toReversed())
    for (const to of onward(node)) ranks[to] = Math.max(ranks[to], ranks[node] + 1);
  // A node that nothing leads to stands just before its first use.
  for (const node of finished)
    if (!named.has(node) && onward(node).length) ranks[node] = Math.min(...onward(node).map((to) => ranks[to])) - 1;
  return ranks;
}

/** Gives each slot the place nearest to its `across` at which none overlap. @param {Slot[]} rank */
function separate(rank) {
  /** Runs of slots that touch, each with the sum of where its members would have it start. */
  const runs = [];
  for (const one of rank) {
    let run = { slots: [one], length: one.size.across + GAP.across, sum: one.across - one.size.across / 2 };
    for (
      let last = runs.at(-1);
      last && last.sum / last.slots.length + last.length > run.sum / run.slots.length;
      last = runs.at(-1)
    ) {
      runs.pop();
      const sum = last.sum + run.sum - last.length * run.slots.length;
      run = { slots: last.slots.concat(run.slots), length: last.length + run.length, sum };
    }
    runs.push(run);
  }
  for (const { slots, sum } of runs) {
    let start = sum / slots.length;
    for (const one of slots) {
      one.across = start + one.size.across / 2;
      start += one.size.across + GAP.across;
    }
  }
}

/** Moves each slot towards its neighbours, rank by rank, forwards and then backwards. @param {Slot[]} part */
function arrange(part) {
  const ranks = [...Map.groupBy(part, ({ rank }) => rank)].sort(([a], [b]) => a - b).map(([, slots]) => slots);
  for (const rank of ranks) separate(rank);
  for (let sweep = 0; sweep <= SWEEPS; sweep++) {
    for (const rank of sweep % 2 ? ranks.toReversed() : ranks) {
      for (const one of rank) {
        const near = sweep === SWEEPS ? [...one.before, ...one.after] : sweep % 2 ? one.after : one.before;
        if (near.length) one.across = near.reduce((sum, other) => sum + other.across, 0) / near.length;
      }
      separate(rank.sort((a, b) => a.across - b.across));
    }
  }
}

/** The slots in groups that are connected. @param {Slot[]} nodes */
function partsOf(nodes) {
  const [parts, seen] = [/** @type {Slot[][]} */ ([]), new Set()];
  for (const node of nodes) {
    if (seen.has(node)) continue;
    // A set is iterated to its end even while it grows.
    const part = new Set([node]);
    for (const one of part) for (const other of [...one.after, ...one.before]) part.add(other);
    for (const one of part) seen.add(one);
    parts.push([...part]);
  }
  return parts;
}

/** @param {Size[]} sizes Of each node. @param {number[][]} edges @param {Size[]} labels The size of each edge's label. */
export function layOut(sizes, edges, labels) {
  // Nodes are in the even ranks, and labels in the odd ones.
  const nodes = ranksOf(sizes.length, edges).map((rank, node) => slot(2 * rank, sizes[node]));
  /** @type {Route[]} */
  const routes = edges.map(([from, to], edge) => {
    const isReversed = nodes[from].rank > nodes[to].rank;
    const [first, last] = isReversed ? [nodes[to], nodes[from]] : [nodes[from], nodes[to]];
    const slots = [first, slot(first.rank + 1, labels[edge])];
    for (let rank = first.rank + 2; rank < last.rank; rank++) slots.push(slot(rank, { along: 0, across: 0 }));
    slots.push(last);
    // The label stands next to the node that has the reference.
    const label = isReversed ? slots[slots.length - 2] : slots[1];
    [slots[1].size, label.size] = [label.size, labels[edge]];
    for (let at = 1; at < slots.length - (first === last ? 1 : 0); at++) {
      slots[at - 1].after.push(slots[at]);
      slots[at].before.push(slots[at - 1]);
    }
    return { slots, label, isReversed };
  });

  const [parts, size] = [partsOf(nodes), { along: 0, across: 0 }];
  for (const part of parts) {
    arrange(part);
    const start = part.reduce((least, one) => Math.min(least, one.across - one.size.across / 2), Infinity);
    const shift = size.across + (size.across ? PART_GAP : 0) - start;
    for (const one of part) {
      one.across += shift;
      size.across = Math.max(size.across, one.across + one.size.across / 2);
    }
  }
  for (const [, rank] of [...Map.groupBy(parts.flat(), (one) => one.rank)].sort(([a], [b]) => a - b)) {
    const length = rank.reduce((most, one) => Math.max(most, one.size.along), 0);
    for (const one of rank) {
      one.along = size.along + length / 2;
      // An edge runs straight past the nodes of a rank, and bends only between ranks.
      if (!one.size.along) one.size = { ...one.size, along: length };
    }
    size.along += length + GAP.along;
  }
  return { nodes, routes, size: { ...size, along: Math.max(0, size.along - GAP.along) } };
}
