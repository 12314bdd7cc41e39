// Draws nodes and lines as a camera sees them, with more detail at a higher zoom.

import { distance, boundsOf, clamp } from "explorer/base/geometry.js";
import { linesOf } from "explorer/graph/edges.js";
import { Labels, setLines } from "explorer/graph/labels.js";
import { TONE, blend, readPalette, tonesOf } from "explorer/graph/palette.js";
/** @import { Camera } from "explorer/graph/camera.js" */
/** @import { Point } from "explorer/base/geometry.js" */
/** @import { Puzzle } from "explorer/model/puzzle.js" */

/** @typedef {{context: CanvasRenderingContext2D, camera: Camera, width: number, height: number}} Viewport */

/** The radius, in pixels, of the corners of a node that holds its label. */
const CORNER = 12;
const ARROW_LENGTH = 8;
/** With more moves than this, lines are drawn only for the nodes in sight, and only if those are few. */
const [MAX_MOVES_FOR_ALL_LINES, FEW_NODES] = [250_000, 3000];
/** The scale from which arrows, and the scale from which a goal's ring, can be made out. */
const [NEAR_SCALE, GOAL_RING_SCALE] = [25, 14];

export class Renderer {
  palette = readPalette();
  /** @type {Point[]} */
  positions = [];
  /** The length of the layout's diagonal. */
  diagonal = 0;
  /** The length of line in a unit square of the layout. */
  #density = 0;
  /** @type {ReturnType<typeof linesOf> | undefined} */
  #lines;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.farthest = puzzle.farthest();
    this.tones = tonesOf(puzzle, this.farthest);
    this.labels = new Labels(puzzle);
    /** No node reaches farther than this many pixels from its centre. */
    this.maxExtent = Math.max(this.labels.largest.width, this.labels.largest.height);
    /** The more nodes there are, the smaller each is, at every zoom. */
    this.leastRadius = clamp(40 / puzzle.size ** 0.42, 0.6, 3);
  }

  /** @param {number[]} coordinates `x` and `y` of each node in turn */
  layOut(coordinates) {
    const { nodes, data } = this.puzzle;
    const positions = nodes.map((node) => ({ x: coordinates[2 * node] / data.grid, y: coordinates[2 * node + 1] / data.grid }));
    const { left, top, right, bottom } = boundsOf(positions);
    let length = 0;
    for (const node of this.puzzle.nodes) {
      for (const next of this.puzzle.successors(node)) length += distance(positions[node], positions[next]) / 2;
    }
    this.positions = positions;
    this.diagonal = Math.hypot(right - left, bottom - top);
    this.#density = length / ((right - left + 1) * (bottom - top + 1));
    this.labels.layOut(positions);
  }

  /** @param {Camera} camera */
  isNear(camera) {
    return camera.scale > NEAR_SCALE;
  }

  /** Whether any node may show its label. @param {Camera} camera */
  hasLabels(camera) {
    return camera.scale >= this.labels.threshold;
  }

  /** @param {Camera} camera @param {number[]} nodes */
  project(camera, nodes) {
    return nodes.map((node) => camera.project(this.positions[node]));
  }

  /** Half the width and height of a node, in pixels. @param {Camera} camera @param {number} node */
  extent({ scale }, node) {
    const { width, height } = this.labels.size(node);
    if (this.labels.fits(node, scale)) return { x: width / 2, y: height / 2, hasLabel: true };
    const radius = clamp(scale * (0.07 + this.leastRadius * 0.03), this.leastRadius, 5 + this.leastRadius);
    return { x: radius, y: radius, hasLabel: false };
  }

  /** Draws the paper, the lines and the nodes. @param {Viewport} viewport */
  graph(viewport) {
    const { context, camera, width, height } = viewport;
    Object.assign(context, { fillStyle: this.palette.paper }).fillRect(0, 0, width, height);
    /** @type {number[][]} */
    const byTone = this.palette.tones.map(() => []);
    for (const node of this.puzzle.nodes) byTone[this.tones[node]].push(node);
    const points = this.project(camera, this.puzzle.nodes);
    const isInSight = points.map((at) => !isOffScreen(viewport, at, at, 0));
    if (this.puzzle.moveCount <= MAX_MOVES_FOR_ALL_LINES) {
      this.#drawLines(viewport, byTone, (a, b) => !isOffScreen(viewport, points[a], points[b], 0));
    } else if (isInSight.filter(Boolean).length <= FEW_NODES) {
      this.#drawLines(viewport, byTone, (a, b) => isInSight[a] || isInSight[b]);
    }
    for (const nodes of byTone) for (const node of nodes) this.node(viewport, node);
  }

  /** @param {Viewport} viewport @param {number[][]} byTone @param {(a: number, b: number) => boolean} isWanted */
  #drawLines(viewport, byTone, isWanted) {
    const { context, camera } = viewport;
    const { byNode, isReversible } = (this.#lines ??= linesOf(this.puzzle));
    // Lines no wider than a pixel of the screen are drawn many times faster than others.
    context.lineWidth = this.isNear(camera) ? 1.25 : 1 / Math.max(devicePixelRatio, 1);
    const hasArrows = this.isNear(camera) && !isReversible;
    // Lines that would cover the screen many times over are made fainter, so that nodes show through.
    const opacity = clamp(camera.scale / this.#density, 0.05, 1);
    byTone.forEach((nodes, tone) => {
      context.strokeStyle = context.fillStyle = this.palette.tones[tone];
      for (const node of nodes) {
        for (const { earlier, leadsForward, leadsBack, isFaint } of byNode[node]) {
          if (!isWanted(earlier, node)) continue;
          context.globalAlpha = opacity * (isFaint ? 0.22 : 0.55);
          stroke(context, this.project(camera, [earlier, node]));
          if (hasArrows && leadsForward) this.arrowhead(viewport, earlier, node);
          if (hasArrows && leadsBack) this.arrowhead(viewport, node, earlier);
        }
      }
    });
    context.globalAlpha = 1;
  }

  /** @param {Viewport} viewport @param {number} node @param {string} [colour] overrides the node's own */
  node(viewport, node, colour = this.palette.tones[this.tones[node]], leastRadius = 0) {
    const { context, camera } = viewport;
    const at = camera.project(this.positions[node]);
    if (isOffScreen(viewport, at, at, this.maxExtent)) return;
    const extent = this.extent(camera, node);
    if (extent.hasLabel) return this.#labelled(viewport, node, at, colour);
    context.fillStyle = colour;
    const radius = Math.max(extent.x, leastRadius);
    if (radius < 1.2) return context.fillRect(at.x - radius, at.y - radius, 2 * radius, 2 * radius);
    context.beginPath();
    if (this.tones[node] === TONE.dead) {
      for (const [x, y] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) context.lineTo(at.x + x * radius * 1.4, at.y + y * radius * 1.4);
    } else {
      context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
    }
    context.fill();
    if (this.tones[node] === TONE.goal && camera.scale > GOAL_RING_SCALE) this.ring(viewport, node, at, 2.5, colour, 1.25);
  }

  /** Outlines the shape of a node, at any point.
   * @param {Viewport} viewport @param {number} node @param {Point} at
   * @param {number} gap @param {string} colour @param {number} width */
  ring({ context, camera }, node, at, gap, colour, width) {
    const { x, y } = this.extent(camera, node);
    context.beginPath();
    context.roundRect(at.x - x - gap, at.y - y - gap, 2 * (x + gap), 2 * (y + gap), Math.min(y, CORNER) + gap);
    Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  /** The head of an arrow that stops at the border of its target.
   * @param {Viewport} viewport @param {number} source @param {number} target */
  arrowhead({ context, camera }, source, target, length = ARROW_LENGTH) {
    const [[from, to], extent] = [this.project(camera, [source, target]), this.extent(camera, target)];
    const angle = Math.atan2(from.y - to.y, from.x - to.x);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const border = Math.min(extent.x / Math.abs(cos), extent.y / Math.abs(sin), Math.hypot(extent.x, extent.y / 2)) + 2;
    context.beginPath();
    for (const [along, aside] of [[border, 0], [border + length, 0.38 * length], [border + length, -0.38 * length]]) {
      context.lineTo(to.x + along * cos - aside * sin, to.y + along * sin + aside * cos);
    }
    context.fill();
  }

  /** @param {Viewport} viewport @param {number} node @param {Point} at @param {string} colour */
  #labelled(viewport, node, at, colour) {
    const { context } = viewport;
    const isGoal = this.tones[node] === TONE.goal;
    // Only these two colours are dark enough behind text in the colour of the paper.
    const isSolid = [TONE.goal, TONE.dead].some((tone) => colour === this.palette.tones[tone]);
    this.ring(viewport, node, at, 0, colour, 3);
    context.fillStyle = isSolid ? colour : blend(this.palette.paper, colour, 0.18);
    context.fill();
    if (isGoal) this.ring(viewport, node, at, 4, colour, 1.25);
    context.fillStyle = isSolid ? this.palette.paper : this.palette.ink;
    const { labels } = this;
    setLines(context, labels.lines(node), labels.font, at, labels.size(node).width - 8, (...line) => context.fillText(...line));
  }
}

/** @param {CanvasRenderingContext2D} context @param {Point[]} points */
export function stroke(context, points) {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
  context.stroke();
}

/** @param {Viewport} viewport @param {Point} a @param {Point} b @param {number} margin */
function isOffScreen({ width, height }, a, b, margin) {
  const isBeside = Math.max(a.x, b.x) < -margin || Math.min(a.x, b.x) > width + margin;
  return isBeside || Math.max(a.y, b.y) < -margin || Math.min(a.y, b.y) > height + margin;
}
