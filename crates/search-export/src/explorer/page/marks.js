// What is painted over the graph: the player's place, trail and best way on, or a search's frontier.

import { apart } from "./measure.js";
import { stroke } from "./painter.js";
import { TONE } from "./palette.js";
/** @import { Point } from "./measure.js" */
/** @import { Painter, Shot } from "./painter.js" */

/** @typedef {{trail: number[], route: number[], options: number[]}} Whereabouts */

/** How many times a route's bold part may cross the whole layout. */
const BOLD_SPANS = 4;
/** The least size, in pixels, of a state that a search has just found. */
const FRONTIER_DOT = 3;

/** @param {Painter} painter @param {Shot} shot @param {Whereabouts} where @param {Point} marker */
export function markPlayer(painter, shot, { trail, route, options }, marker) {
  const { pen, camera } = shot;
  const { here, paper } = painter.palette;
  /** @param {number} node */
  const at = (node) => camera.project(painter.places[node]);
  const isNear = camera.scale > 25;
  Object.assign(pen, { lineCap: "round", lineJoin: "round", strokeStyle: here, fillStyle: here, lineWidth: 1.25 });
  for (const node of options) {
    stroke(pen, [at(route[0]), at(node)]);
    if (isNear) painter.arrowhead(shot, at(route[0]), at(node));
  }
  pen.lineWidth = 2.5;
  pen.setLineDash([0, 5.5]);
  stroke(pen, trail.map(at));
  pen.setLineDash([]);
  const bold = boldPart(painter, route).map(at);
  Object.assign(pen, { strokeStyle: paper, lineWidth: 5, globalAlpha: 0.6 });
  stroke(pen, bold);
  Object.assign(pen, { strokeStyle: painter.palette.route, fillStyle: painter.palette.route, lineWidth: 0.5 });
  stroke(pen, route.map(at));
  Object.assign(pen, { lineWidth: 2.5, globalAlpha: 1 });
  stroke(pen, bold);
  if (isNear) bold.slice(1).forEach((to, n) => painter.arrowhead(shot, bold[n], to, 12));
  // The lines have crossed nodes, and a label must stay legible.
  if (painter.extent(camera).hasLabel) painter.places.forEach((_, node) => painter.node(shot, node));
  else if (isNear) for (const node of [...trail, ...options, ...route]) painter.node(shot, node);
  else if (route.length > 1) markGoal(painter, shot, at(route[route.length - 1]));
  painter.ring(shot, camera.project(marker), 6, paper, 5.5);
  painter.ring(shot, camera.project(marker), 6, here, 2.5);
}

/** As much of a route as can be drawn boldly: one that criss-crosses a layout would blot it out.
 * @param {Painter} painter @param {number[]} route */
function boldPart({ places, span }, route) {
  let length = 0;
  const end = route.findIndex((node, n) => {
    length += apart(places[route[n - 1] ?? node], places[node]);
    return length > BOLD_SPANS * span;
  });
  return end < 0 ? route : route.slice(0, end);
}

/** @param {Painter} painter @param {Shot} shot @param {number} from @param {number} to */
export function markFrontier(painter, shot, from, to) {
  for (let node = from; node < to; node++) {
    shot.pen.fillStyle = painter.palette.route;
    const { x, y } = shot.camera.project(painter.places[node]);
    shot.pen.fillRect(x - FRONTIER_DOT / 2, y - FRONTIER_DOT / 2, FRONTIER_DOT, FRONTIER_DOT);
    painter.node(shot, node, painter.palette.route);
  }
}

/** From afar a node is too small to show where the route ends.
 * @param {Painter} painter @param {Shot} shot @param {Point} at */
function markGoal(painter, shot, at) {
  painter.ring(shot, at, 3, painter.palette.paper, 3);
  shot.pen.fillStyle = painter.palette.tones[TONE.goal];
  shot.pen.fill();
}
