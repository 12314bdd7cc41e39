// Paints nodes and lines as a camera sees them. The nearer it is, the more detail it shows.

import { apart, boundsOf, clamp } from "./measure.js";
import { linesOf } from "./lines.js";
import { TONE, blend, readPalette, tonesOf } from "./palette.js";
/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./measure.js" */
/** @import { Puzzle } from "./puzzle.js" */

/** @typedef {{pen: CanvasRenderingContext2D, camera: Camera, width: number, height: number}} Shot */

const LABEL_FONT = "500 12px system-ui, sans-serif";
const LABEL_LETTER = 6.6;
const LABEL_HEIGHT = 22;
/** A longer label is left to the drawing that appears under the pointer. */
const LONGEST_LABEL = 16;
const ARROW_LENGTH = 8;

export class Painter {
  palette = readPalette();
  /** @type {Point[]} */
  places = [];
  /** The layout's diagonal. */
  span = 0;
  /** The length of line in a unit square of the layout. */
  #density = 0;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.lines = linesOf(puzzle);
    const { tones, farthest } = tonesOf(puzzle);
    this.tones = tones;
    this.farthest = farthest;
    const longest = puzzle.data.views.reduce((most, [label]) => Math.max(most, label.length), 0);
    this.labelWidth = longest > LONGEST_LABEL ? Infinity : Math.max(longest * LABEL_LETTER + 10, 26);
  }

  /** @param {Point[]} places */
  layOut(places) {
    const { left, top, right, bottom } = boundsOf(places);
    let length = 0;
    this.lines.byNode.forEach((lines, node) => {
      for (const { earlier } of lines) length += apart(places[earlier], places[node]);
    });
    this.places = places;
    this.span = Math.hypot(right - left, bottom - top);
    this.#density = length / ((right - left + 1) * (bottom - top + 1));
  }

  /** Half the width and height of a node, in pixels. @param {Camera} camera */
  extent({ scale }) {
    if (scale * 0.88 > this.labelWidth) return { x: this.labelWidth / 2, y: LABEL_HEIGHT / 2, hasLabel: true };
    // The more nodes there are, the smaller each is, from afar and from close by.
    const least = clamp(40 / this.puzzle.size ** 0.42, 0.6, 3);
    const radius = clamp(scale * (0.07 + least * 0.03), least, 5 + least);
    return { x: radius, y: radius, hasLabel: false };
  }

  /** Paints the nodes `from` up to `to`, and their lines to earlier nodes.
   * @param {Shot} shot @param {number} from @param {number} to @param {number} strength from 0 to 1 */
  graph(shot, from, to, strength) {
    const { pen, camera } = shot;
    /** @type {number[][]} */
    const byTone = this.palette.tones.map(() => []);
    for (let node = from; node < to; node++) byTone[this.tones[node]].push(node);
    // Lines no wider than a pixel of the screen are painted many times faster than others.
    const isNear = camera.scale > 25;
    pen.lineWidth = isNear ? 1.25 : 1 / Math.max(devicePixelRatio, 1);
    const hasArrows = isNear && !this.lines.isReversible;
    // Lines that would cover the screen many times over are thinned, so that nodes show through.
    const ink = strength * clamp(camera.scale / this.#density, 0.05, 1);
    byTone.forEach((nodes, tone) => {
      pen.strokeStyle = pen.fillStyle = this.palette.tones[tone];
      for (const node of nodes) {
        for (const { earlier, leadsOn, leadsBack, isFaint } of this.lines.byNode[node]) {
          const [a, b] = [camera.project(this.places[earlier]), camera.project(this.places[node])];
          if (isOutOfSight(shot, a, b, 0)) continue;
          pen.globalAlpha = ink * (isFaint ? 0.22 : 0.55);
          stroke(pen, [a, b]);
          if (hasArrows && leadsOn) this.arrowhead(shot, a, b);
          if (hasArrows && leadsBack) this.arrowhead(shot, b, a);
        }
      }
    });
    pen.globalAlpha = strength;
    for (const node of byTone.flat()) this.node(shot, node);
    pen.globalAlpha = 1;
  }

  /** @param {Shot} shot @param {number} node @param {string} [colour] in place of its tone's */
  node(shot, node, colour = this.palette.tones[this.tones[node]]) {
    const { pen, camera } = shot;
    const [at, extent] = [camera.project(this.places[node]), this.extent(camera)];
    if (isOutOfSight(shot, at, at, extent.x)) return;
    if (extent.hasLabel) return this.#labelled(shot, node, at, colour);
    pen.fillStyle = colour;
    const radius = extent.x;
    if (radius < 1.2) return pen.fillRect(at.x - radius, at.y - radius, 2 * radius, 2 * radius);
    pen.beginPath();
    if (this.tones[node] === TONE.dead) {
      for (const [x, y] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) pen.lineTo(at.x + x * radius * 1.4, at.y + y * radius * 1.4);
    } else {
      pen.arc(at.x, at.y, radius, 0, 2 * Math.PI);
    }
    pen.fill();
    if (this.tones[node] === TONE.goal && camera.scale > 14) this.ring(shot, at, 2.5, colour, 1.25);
  }

  /** @param {Shot} shot @param {Point} at @param {number} gap @param {string} colour @param {number} width */
  ring({ pen, camera }, at, gap, colour, width) {
    const { x, y } = this.extent(camera);
    pen.beginPath();
    pen.roundRect(at.x - x - gap, at.y - y - gap, 2 * (x + gap), 2 * (y + gap), y + gap);
    Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  /** The head of an arrow that stops at the rim of the node at `to`.
   * @param {Shot} shot @param {Point} from @param {Point} to */
  arrowhead({ pen, camera }, from, to, length = ARROW_LENGTH) {
    const extent = this.extent(camera);
    const angle = Math.atan2(from.y - to.y, from.x - to.x);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const rim = Math.min(extent.x / Math.abs(cos), extent.y / Math.abs(sin), Math.hypot(extent.x, extent.y / 2)) + 2;
    pen.beginPath();
    for (const [along, aside] of [[rim, 0], [rim + length, 0.38 * length], [rim + length, -0.38 * length]]) {
      pen.lineTo(to.x + along * cos - aside * sin, to.y + along * sin + aside * cos);
    }
    pen.fill();
  }

  /** @param {Shot} shot @param {number} node @param {Point} at @param {string} colour */
  #labelled(shot, node, at, colour) {
    const { pen } = shot;
    const isGoal = this.tones[node] === TONE.goal;
    const isSolid = isGoal || this.tones[node] === TONE.dead;
    this.ring(shot, at, 0, colour, 3);
    pen.fillStyle = isSolid ? colour : blend(this.palette.paper, colour, 0.18);
    pen.fill();
    if (isGoal) this.ring(shot, at, 4, colour, 1.25);
    pen.fillStyle = isSolid ? this.palette.paper : this.palette.ink;
    Object.assign(pen, { font: LABEL_FONT, textAlign: "center", textBaseline: "middle" });
    pen.fillText(this.puzzle.data.views[node][0], at.x, at.y + 0.5, this.labelWidth - 8);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Point[]} points */
export function stroke(pen, points) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  pen.stroke();
}

/** @param {Shot} shot @param {Point} a @param {Point} b @param {number} margin */
function isOutOfSight({ width, height }, a, b, margin) {
  const isBeside = Math.max(a.x, b.x) < -margin || Math.min(a.x, b.x) > width + margin;
  return isBeside || Math.max(a.y, b.y) < -margin || Math.min(a.y, b.y) > height + margin;
}
