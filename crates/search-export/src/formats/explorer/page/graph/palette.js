// The graph's colours, read from the style sheet so that they follow the theme.

/** @import { Puzzle } from "explorer/model/puzzle.js" */

/** Indices into the palette's `tones`. Nodes are drawn in this order. */
export const TONE = { unknown: 0, free: 1, dead: 2, farthest: 3, nearest: 34, goal: 35 };

/** Each node's tone. @param {Puzzle} puzzle @param {bigint} farthest the greatest distance to a goal */
export function tonesOf(puzzle, farthest) {
  return puzzle.nodes.map((node) => {
    const { kind, path } = puzzle.goalDistance(node);
    if (kind !== "known") return TONE[kind];
    const share = Number(path?.cost) / Number(farthest || 1n);
    return Math.round(TONE.nearest + (TONE.farthest - TONE.nearest) * share);
  });
}

/** @typedef {ReturnType<typeof readPalette>} Palette */

export function readPalette() {
  const style = getComputedStyle(document.documentElement);
  /** @param {string} name */
  const read = (name) => style.getPropertyValue(`--${name}`).trim();
  const stops = read("ramp").split(/,\s*/).reverse();
  const steps = TONE.nearest - TONE.farthest;
  const ramp = Array.from({ length: steps + 1 }, (_, n) => {
    const at = (n / steps) * (stops.length - 1);
    return blend(stops[Math.floor(at)], stops[Math.ceil(at)], at % 1);
  });
  return {
    tones: [read("unknown"), read("node"), read("dead"), ...ramp, read("goal")],
    paper: read("paper"),
    ink: read("ink"),
    soft: read("soft"),
    goal: read("goal"),
    expanded: read("node"),
    backward: read("backward"),
    here: read("here"),
    route: read("route"),
  };
}

/** Red, green and blue. @param {string} colour `#rrggbb` */
export function channelsOf(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/** @param {string} from `#rrggbb` @param {string} to `#rrggbb` @param {number} share */
export function blend(from, to, share) {
  const [a, b] = [from, to].map(channelsOf);
  return `#${a.map((own, n) => Math.round(own + (b[n] - own) * share).toString(16).padStart(2, "0")).join("")}`;
}
