// The text of a small graph, written as on a map: a name beside each dot and a cost on each line.
//
// Each takes the first of several spots that is free, and where it cannot be taken for another's. One
// that has none waits for a closer zoom.

import { centreOf, difference, distance, distanceTo, overlap } from "explorer/base/geometry.js";
import { FONT, measure, setLines } from "explorer/graph/labels.js";
import { decimal } from "explorer/model/messages.js";
/** @import { Point, Rectangle } from "explorer/base/geometry.js" */
/** @import { Size } from "explorer/graph/labels.js" */
/** @import { Renderer, Viewport } from "explorer/graph/renderer.js" */
/** @import { Puzzle } from "explorer/model/puzzle.js" */

/** @typedef {{lines: string[], font: string, colour: string, spots: (size: Size) => Point[]}} Caption */

/** The ways from a dot to its name, and the gaps, in pixels, that are tried between the two. */
const COMPASS = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]].map(([x, y]) => ({ x, y }));
const NAME_GAPS = [5, 18];
/** How much farther, in pixels, a name must be from any other dot than from its own. */
const CLEARANCE = 3;
/** How far along its line a cost may stand. If the way back costs something else, it stays near its source. */
const [ALONG, NEAR_SOURCE] = [[0.5, 0.4, 0.6, 0.3, 0.7], [0.3, 0.22, 0.38]];
/** How far, in pixels, it may stand beside its line. */
const ASIDE = [0, 12, -12];
/** How many captions may move on in a chain to make room for another, unless there are too many to try. */
const [MAX_MOVERS, MAX_CAPTIONS_TO_MOVE] = [2, 200];
/** The width of the paper around each letter. */
const HALO = 5;

/** @param {Renderer} renderer @param {Viewport} viewport */
export function drawCaptions(renderer, viewport) {
  const { puzzle, labels, palette } = renderer;
  const { context, camera, width, height } = viewport;
  if (!labels.isSmall) return;
  const points = renderer.project(camera, puzzle.nodes);
  const nodes = points.map((at, node) => {
    const { x, y } = renderer.extent(camera, node);
    return around(at, { width: 2 * x, height: 2 * y });
  });
  /** @param {Rectangle} box */
  const isInSight = (box) => box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;

  const needsNames = labels.areShown && !renderer.hasLabels(camera);
  const captions = [...(needsNames ? names(renderer, viewport, points) : []), ...costs(renderer, points)];
  const choices = captions.map(({ lines, font, spots }) => {
    const size = measure(lines, font);
    const boxes = spots(size).map((centre) => around(centre, { ...size, width: size.width + HALO }));
    return boxes.filter((box) => isInSight(box) && !nodes.some((node) => overlap(box, node)));
  });
  Object.assign(context, { strokeStyle: palette.paper, lineWidth: HALO, lineJoin: "round" });
  for (const [index, box] of arrange(choices)) {
    const { lines, font, colour } = captions[index];
    context.fillStyle = colour;
    setLines(context, lines, font, centreOf(box), box.width, (line, x, y) => {
      context.strokeText(line, x, y);
      context.fillText(line, x, y);
    });
  }
}

/** Picks a box for as many captions as it can, of which no two overlap.
 * @param {Rectangle[][]} choices the boxes that each caption may take, the best first */
function arrange(choices) {
  /** @type {Map<number, Rectangle>} */
  const placed = new Map();
  /** A caption takes a free box, or else one whose only occupant can move on in the same way.
   * @param {number} index @param {number[]} movers those that are making way already @returns {boolean} */
  function place(index, movers) {
    const occupied = choices[index].map((box) => {
      const occupants = [...placed].filter(([, other]) => overlap(box, other));
      return { box, occupants };
    });
    const free = occupied.find(({ occupants }) => !occupants.length);
    if (free) return Boolean(placed.set(index, free.box));
    if (movers.length === MAX_MOVERS || choices.length > MAX_CAPTIONS_TO_MOVE) return false;
    return occupied.some(({ box, occupants: [[other, itsBox], ...more] }) => {
      if (more.length || movers.includes(other)) return false;
      placed.set(index, box).delete(other);
      if (place(other, [...movers, index])) return true;
      placed.set(other, itsBox).delete(index);
      return false;
    });
  }
  for (const index of choices.keys()) place(index, []);
  return placed;
}

/** @param {Renderer} renderer @param {Viewport} viewport @param {Point[]} points @returns {Caption[]} */
function names(renderer, { camera }, points) {
  const { puzzle, labels, palette } = renderer;
  return points.map((at, node) => {
    const joined = puzzle.nodes.filter((other) => puzzle.successors(node).includes(other) || puzzle.successors(other).includes(node));
    const lines = joined.map((other) => difference(points[other], at));
    /** The cosine of the least angle between a way and the node's lines. @param {Point} way */
    const crowding = (way) => Math.max(-1, ...lines.map((line) => (line.x * way.x + line.y * way.y) / (Math.hypot(line.x, line.y) * Math.hypot(way.x, way.y) || 1)));
    const ways = [...COMPASS].sort((a, b) => crowding(a) - crowding(b));
    const radius = renderer.extent(camera, node).x;
    /** @param {Rectangle} box */
    const isNearestToOwn = (box) => points.every((other) => other === at || distanceTo(other, box) > distanceTo(at, box) + CLEARANCE);
    /** @param {Size} size */
    const spots = ({ width, height }) => NAME_GAPS.flatMap((gap) => ways.map(({ x, y }) => {
      const reach = (radius + gap) / Math.hypot(x, y);
      return { x: at.x + x * (reach + width / 2), y: at.y + y * (reach + height / 2) };
    })).filter((centre) => isNearestToOwn(around(centre, { width, height })));
    return { lines: labels.lines(node), font: labels.font, colour: palette.ink, spots };
  });
}

/** @param {Renderer} renderer @param {Point[]} points @returns {Caption[]} */
function costs({ puzzle, palette }, points) {
  if (!puzzle.data.hasCosts) return [];
  const byNode = puzzle.nodes.map((node) => costsFrom(puzzle, node));
  return byNode.flatMap((own, source) => [...own].flatMap(([target, text]) => {
    const back = byNode[target].get(source);
    if (source === target || (back === text && target < source)) return [];
    const [from, line] = [points[source], difference(points[target], points[source])];
    const length = distance(from, points[target]) || 1;
    const shares = back === undefined || back === text ? ALONG : NEAR_SOURCE;
    const spots = () => ASIDE.flatMap((aside) => shares.map((share) => ({
      x: from.x + line.x * share - (line.y * aside) / length,
      y: from.y + line.y * share + (line.x * aside) / length,
    })));
    return { lines: [text], font: FONT, colour: palette.soft, spots };
  }));
}

/** The costs of a node's moves as text, by the node that they lead to. @param {Puzzle} puzzle @param {number} node */
function costsFrom(puzzle, node) {
  /** @type {Map<number, string>} */
  const texts = new Map();
  for (const { to, cost } of puzzle.moves(puzzle.stateAt(node))) {
    if (to) texts.set(to.node, [texts.get(to.node), decimal(puzzle, cost)].filter(Boolean).join(" or "));
  }
  return texts;
}

/** @param {Point} centre @param {Size} size @returns {Rectangle} */
function around({ x, y }, { width, height }) {
  return { x: x - width / 2, y: y - height / 2, width, height };
}
