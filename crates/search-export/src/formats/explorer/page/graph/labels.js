// The labels of nodes: their text, their size, and the zoom from which each has room in its node.
//
// Until then a node is a dot. In a small graph all the nodes change at once, and `captions.js` writes
// their names beside the dots. A label of several lines is a block, whose columns must stay in line.

import { contextOf, create } from "explorer/base/dom.js";
/** @import { Point } from "explorer/base/geometry.js" */
/** @import { Puzzle } from "explorer/model/puzzle.js" */

/** @typedef {{width: number, height: number}} Size */

export const FONT = "500 14px system-ui, sans-serif";
const BLOCK_FONT = "14px ui-monospace, Menlo, monospace";
export const LINE_HEIGHT = 16;
/** The usual width of a character in each font, in pixels. */
const [CHAR_WIDTH, BLOCK_CHAR_WIDTH] = [7.6, 8.5];
/** The space around the text in a node, and the least width of a node. */
const [PADDING, MIN_WIDTH] = [{ x: 6, y: 4 }, 28];
/** A graph of up to this many nodes is small. */
const SMALL_GRAPH = 50;
/** With any longer line or more lines, labels show only in the card under the pointer. */
const [MAX_LINE, MAX_BLOCK_LINE, MAX_LINES] = [16, 40, 24];
/** A small graph without pictures has nothing but its labels, so longer ones are cut to this length. */
const MAX_NAME = 32;
/** Even a lone label waits until it is no wider than this share of a move. */
const MAX_SHARE_OF_MOVE = 0.88;
/** The least space, in pixels, between two labels, and that which leaves room for a cost. */
const [GAP, GAP_FOR_COST] = [4, 34];

export class Labels {
  /** Below this scale no node holds its label. */
  threshold = Infinity;
  /** @type {Point[]} */
  #positions = [];
  /** The nodes from left to right, and each node's place among them.
   * @type {{nodes: number[], ranks: number[]} | undefined} */
  #sorted;
  /** @type {Map<number, number>} */
  #leastScales = new Map();
  /** The size of each node of a small graph. @type {Size[]} */
  #sizes = [];

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    let [columns, rows] = [0, 0];
    for (const [label] of puzzle.data.views) {
      const lines = label.includes("\n") ? label.trimEnd().split("\n") : [label];
      rows = Math.max(rows, lines.length);
      for (const line of lines) columns = Math.max(columns, line.length);
    }
    this.areBlocks = rows > 1;
    this.font = this.areBlocks ? BLOCK_FONT : FONT;
    this.isSmall = puzzle.size <= SMALL_GRAPH;
    const areNames = this.isSmall && !puzzle.picture(puzzle.start);
    this.areShown = this.areBlocks ? columns <= MAX_BLOCK_LINE && rows <= MAX_LINES : columns <= MAX_LINE || areNames;
    const charWidth = this.areBlocks ? BLOCK_CHAR_WIDTH : CHAR_WIDTH;
    /** No node is larger, unless it belongs to a small graph and so is measured. */
    this.largest = padded({ width: Math.min(columns, MAX_BLOCK_LINE) * charWidth, height: Math.min(rows, MAX_LINES) * LINE_HEIGHT });
    if (this.isSmall) this.#sizes = puzzle.nodes.map((node) => padded(measure(this.lines(node), this.font)));
  }

  /** @param {Point[]} positions */
  layOut(positions) {
    this.#positions = positions;
    this.#sorted = undefined;
    this.#leastScales.clear();
    if (!this.areShown) return;
    const { width, height } = this.largest;
    this.threshold = this.isSmall ? this.#scaleForAll() : Math.max(width, height) / MAX_SHARE_OF_MOVE;
  }

  /** @param {number} node */
  lines(node) {
    const label = this.puzzle.data.views[node][0].trimEnd();
    if (this.areBlocks) return label.split("\n");
    const letters = [...label];
    return [letters.length > MAX_NAME ? `${letters.slice(0, MAX_NAME - 1).join("")}…` : label];
  }

  /** The size of a node that holds its label. @param {number} node */
  size(node) {
    return this.#sizes[node] ?? this.largest;
  }

  /** @param {number} node @param {number} scale */
  fits(node, scale) {
    if (scale < this.threshold || this.isSmall) return scale >= this.threshold;
    const least = this.#leastScales.get(node) ?? this.#leastScale(node);
    this.#leastScales.set(node, least);
    return scale >= least;
  }

  /** The scale at which every label of a small graph clears every other. */
  #scaleForAll() {
    const gap = this.puzzle.data.hasCosts ? GAP_FOR_COST : 3 * GAP;
    let least = 0;
    this.#positions.forEach((a, node) => {
      this.#positions.slice(0, node).forEach((b, other) => {
        const beside = ((this.size(node).width + this.size(other).width) / 2 + gap) / Math.abs(a.x - b.x);
        const above = ((this.size(node).height + this.size(other).height) / 2 + gap) / Math.abs(a.y - b.y);
        least = Math.max(least, Math.min(beside, above));
      });
    });
    return least;
  }

  /** The scale at which a node's label clears every other. @param {number} node */
  #leastScale(node) {
    const { nodes, ranks } = (this.#sorted ??= sortByX(this.#positions));
    const { x, y } = this.#positions[node];
    let least = this.threshold;
    for (const step of [-1, 1]) {
      for (let rank = ranks[node] + step; rank in nodes; rank += step) {
        const other = this.#positions[nodes[rank]];
        const clearBeside = (this.largest.width + GAP) / Math.abs(other.x - x);
        if (clearBeside <= least) break;
        least = Math.max(least, Math.min(clearBeside, (this.largest.height + GAP) / Math.abs(other.y - y)));
      }
    }
    return least;
  }
}

const ruler = contextOf(create("canvas"));

/** @param {string[]} lines @param {string} font @returns {Size} */
export function measure(lines, font) {
  ruler.font = font;
  return { width: Math.max(...lines.map((line) => ruler.measureText(line).width)), height: lines.length * LINE_HEIGHT };
}

/** Calls `write` with each line and where it begins, so that the lines are flush left and centred as a whole.
 * @param {CanvasRenderingContext2D} context @param {string[]} lines @param {string} font @param {Point} centre
 * @param {number} maxWidth @param {(line: string, x: number, y: number, maxWidth: number) => void} write */
export function setLines(context, lines, font, centre, maxWidth, write) {
  const { width, height } = measure(lines, font);
  Object.assign(context, { font, textAlign: "left", textBaseline: "middle" });
  const left = centre.x - Math.min(width, maxWidth) / 2;
  lines.forEach((line, n) => write(line, left, centre.y - height / 2 + (n + 0.5) * LINE_HEIGHT + 0.5, maxWidth));
}

/** @param {Size} text @returns {Size} */
function padded({ width, height }) {
  return { width: Math.max(width + 2 * PADDING.x, MIN_WIDTH), height: height + 2 * PADDING.y };
}

/** @param {Point[]} positions */
function sortByX(positions) {
  const nodes = [...positions.keys()].sort((a, b) => positions[a].x - positions[b].x);
  const ranks = [...nodes];
  nodes.forEach((node, rank) => (ranks[node] = rank));
  return { nodes, ranks };
}
