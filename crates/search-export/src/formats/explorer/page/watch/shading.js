// Shades the cells of a map that a search has met, on a canvas with one pixel for each cell.

import { contextOf } from "explorer/base/dom.js";
import { channelsOf } from "explorer/graph/palette.js";
/** @import { Palette } from "explorer/graph/palette.js" */
/** @import { Searches } from "explorer/model/data.js" */
/** @import { Picture } from "explorer/model/puzzle.js" */
/** @import { Progress } from "explorer/model/search.js" */

/** Out of 255, so that the cells' own marks show through. Expanded cells range from the first to the last. */
const OPACITY = { first: 50, last: 170, frontier: 150, path: 210 };

/** @param {HTMLCanvasElement} canvas @param {Picture} picture @param {Searches["cells"]} cells
 * @param {Progress} progress @param {Palette} palette */
export function shade(canvas, { across, down }, cells, { expanded, frontier, path }, palette) {
  const image = new ImageData(Math.max(across, 1), Math.max(down, 1));
  const [blue, purple, orange, green] = [palette.expanded, palette.backward, palette.route, palette.goal].map(channelsOf);
  /** @param {number} node @param {number[]} colour @param {number} opacity */
  function paint(node, colour, opacity) {
    const cell = cells[node];
    if (cell && cell[0] < across && cell[1] < down) image.data.set([...colour, opacity], 4 * (cell[1] * across + cell[0]));
  }
  // Several states may stand on one cell, which then shows the first of them that was expanded.
  for (const { node } of frontier) paint(node, orange, OPACITY.frontier);
  for (let step = expanded.length - 1; step >= 0; step--) {
    const { node, isBackward } = expanded[step];
    paint(node, isBackward ? purple : blue, OPACITY.first + ((OPACITY.last - OPACITY.first) * (step + 1)) / expanded.length);
  }
  for (const node of path) paint(node, green, OPACITY.path);
  contextOf(Object.assign(canvas, { width: image.width, height: image.height })).putImageData(image, 0, 0);
}
