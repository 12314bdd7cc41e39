// What is painted over the graph: the player's place, trail and best way on, or a search's frontier.

import { stroke } from "./painter.js";
/** @import { Point } from "./camera.js" */
/** @import { Painter, Shot } from "./painter.js" */

/** @typedef {{trail: number[], route: number[], options: number[]}} Whereabouts */

/** The length of a route's bold part, beyond what moves between near neighbours would take. */
const BOLD_LENGTH = 400;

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
  painter.ring(shot, camera.project(marker), 6, paper, 5.5);
  painter.ring(shot, camera.project(marker), 6, here, 2.5);
}

/** As much of a route as can be drawn boldly: one that criss-crosses a layout would blot it out.
 * @param {Painter} painter @param {number[]} route */
function boldPart({ places }, route) {
  let length = 0;
  const end = route.findIndex((node, n) => {
    const [from, to] = [places[route[n - 1] ?? node], places[node]];
    length += Math.hypot(to.x - from.x, to.y - from.y);
    return n > 1 && length > BOLD_LENGTH + 2 * n;
  });
  return end < 0 ? route : route.slice(0, end);
}

/** @param {Painter} painter @param {Shot} shot @param {number} from @param {number} to */
export function markFrontier(painter, shot, from, to) {
  for (let node = from; node < to; node++) painter.node(shot, node, painter.palette.route);
}
