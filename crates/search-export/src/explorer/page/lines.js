// The lines of the graph: one for each pair of nodes that a move joins.

/** @import { Puzzle } from "./puzzle.js" */

/**
 * A line is kept with the later of its two nodes, so the first levels can be drawn alone.
 * @typedef {{earlier: number, leadsOn: boolean, leadsBack: boolean, isFaint: boolean}} Line
 */

/** Beyond this many moves, faint lines would only be a fog that is slow to paint. */
const MOST_FOR_FAINT = 20_000;

/** @param {Puzzle} puzzle */
export function linesOf(puzzle) {
  const depths = puzzle.data.levels.flatMap((width, depth) => Array(width).fill(depth));
  const successors = depths.map((_, node) => new Set(puzzle.successors(node)));
  const isReversible = successors.every((all, from) => [...all].every((to) => successors[to].has(from)));
  const hasRoom = successors.reduce((sum, all) => sum + all.size, 0) <= MOST_FOR_FAINT;
  /** @type {Line[][]} */
  const byNode = depths.map(() => []);
  successors.forEach((all, from) => {
    for (const to of all) {
      const isTwoWay = successors[to].has(from);
      const isFaint = !isReversible && !isTwoWay && depths[to] <= depths[from];
      if (from === to || (isTwoWay && to < from) || (isFaint && !hasRoom)) continue;
      const line = { earlier: Math.min(from, to), leadsOn: from < to, leadsBack: isTwoWay || to < from, isFaint };
      byNode[Math.max(from, to)].push(line);
    }
  });
  return { byNode, isReversible };
}
