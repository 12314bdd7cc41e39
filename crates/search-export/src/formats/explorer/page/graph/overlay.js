// What is drawn over the graph: the player's position, trail and best route, or a search's progress.

import { distance } from "explorer/base/geometry.js";
import { TONE } from "explorer/graph/palette.js";
import { stroke } from "explorer/graph/renderer.js";
/** @import { Point } from "explorer/base/geometry.js" */
/** @import { Renderer, Viewport } from "explorer/graph/renderer.js" */
/** @import { Progress } from "explorer/model/search.js" */

/** @typedef {{trail: number[], route: number[], options: number[]}} PlayerState */

/** The longest bold part of a route, in diagonals of the layout. */
const MAX_BOLD_DIAGONALS = 4;
/** How much of the graph is veiled while a search is shown. A small one stays clear enough to follow. */
const VEIL_OPACITY = { small: 0.3, large: 0.75 };
/** A search's nodes are drawn with this radius at least, in pixels, and joined as a tree, until there are many. */
const [SEARCH_DOT, MANY_DOTS] = [4, 2000];

/** @param {Renderer} renderer @param {Viewport} viewport @param {PlayerState} player @param {Point} marker */
export function drawPlayer(renderer, viewport, { trail, route, options }, marker) {
  const { context, camera } = viewport;
  const { here, ink, paper } = renderer.palette;
  const [node, isNear] = [route[0], renderer.isNear(camera)];
  Object.assign(context, { lineCap: "round", lineJoin: "round", strokeStyle: here, fillStyle: here, lineWidth: 1.25 });
  for (const next of options) {
    stroke(context, renderer.project(camera, [node, next]));
    if (isNear) renderer.arrowhead(viewport, node, next);
  }
  drawRoute(renderer, viewport, route);
  context.setLineDash([0, 8]);
  for (const style of [{ strokeStyle: paper, lineWidth: 7 }, { strokeStyle: ink, lineWidth: 4 }]) {
    stroke(Object.assign(context, style), renderer.project(camera, trail));
  }
  context.setLineDash([]);
  // Redraw the nodes that those lines crossed, so that their labels stay legible.
  const crossed = renderer.hasLabels(camera) ? renderer.puzzle.nodes : [...trail, ...options, ...route];
  if (isNear) for (const other of crossed) renderer.node(viewport, other);
  drawMarker(renderer, viewport, node, camera.project(marker));
}

/** @param {Renderer} renderer @param {Viewport} viewport @param {Progress} progress */
export function drawSearch(renderer, viewport, { expanded, frontier, current, path }) {
  const { context, camera, width, height } = viewport;
  const { palette, puzzle } = renderer;
  const globalAlpha = VEIL_OPACITY[renderer.labels.isSmall ? "small" : "large"];
  Object.assign(context, { fillStyle: palette.paper, globalAlpha }).fillRect(0, 0, width, height);
  Object.assign(context, { lineCap: "round", lineJoin: "round", globalAlpha: 1 });

  const reached = [...expanded, ...frontier];
  const areFew = reached.length < MANY_DOTS;
  const radius = areFew ? Math.min(SEARCH_DOT, 40 / Math.sqrt(reached.length) + 1) : 1;
  Object.assign(context, { strokeStyle: palette.expanded, lineWidth: renderer.isNear(camera) ? 2.25 : 1 });
  for (const { node, parent } of areFew ? reached : []) {
    if (parent !== null) stroke(context, renderer.project(camera, [parent, node]));
  }
  drawRoute(renderer, viewport, path);

  // The veil would make labels too faint to read, so their nodes are drawn again, in grey.
  const labelled = renderer.hasLabels(camera) || renderer.labels.isSmall ? puzzle.nodes : [];
  for (const node of labelled) renderer.node(viewport, node, palette.tones[puzzle.goals.has(node) ? TONE.goal : TONE.unknown]);
  for (const { node, isBackward } of expanded) renderer.node(viewport, node, isBackward ? palette.backward : palette.expanded, radius);
  for (const { node } of frontier) renderer.node(viewport, node, palette.route, radius);
  if (!renderer.isNear(camera)) drawRoute(renderer, viewport, path);
  for (const goal of path.slice(-1)) renderer.node(viewport, goal, undefined, radius);
  if (current) drawMarker(renderer, viewport, current.node, camera.project(renderer.positions[current.node]));
}

/** @param {Renderer} renderer @param {Viewport} viewport @param {number[]} route */
function drawRoute(renderer, viewport, route) {
  const { context, camera } = viewport;
  const { paper, route: colour, tones } = renderer.palette;
  const bold = boldPart(renderer, route);
  stroke(Object.assign(context, { strokeStyle: paper, lineWidth: 5, globalAlpha: 0.6 }), renderer.project(camera, bold));
  stroke(Object.assign(context, { strokeStyle: colour, lineWidth: 0.5 }), renderer.project(camera, route));
  stroke(Object.assign(context, { fillStyle: colour, lineWidth: 2.5, globalAlpha: 1 }), renderer.project(camera, bold));
  if (renderer.isNear(camera)) return bold.slice(1).forEach((to, n) => renderer.arrowhead(viewport, bold[n], to, 12));
  if (route.length < 2) return;
  // From this far the goal's own dot is too small to see.
  const goal = route[route.length - 1];
  renderer.ring(viewport, goal, camera.project(renderer.positions[goal]), 3, paper, 3);
  Object.assign(context, { fillStyle: tones[TONE.goal] }).fill();
}

/** The part of a route to draw in bold. All of a long route in bold would hide the graph.
 * @param {Renderer} renderer @param {number[]} route */
function boldPart({ positions, diagonal }, route) {
  let length = 0;
  const end = route.findIndex((node, n) => {
    length += distance(positions[route[n - 1] ?? node], positions[node]);
    return length > MAX_BOLD_DIAGONALS * diagonal;
  });
  return end < 0 ? route : route.slice(0, end);
}

/** @param {Renderer} renderer @param {Viewport} viewport @param {number} node @param {Point} at */
function drawMarker(renderer, viewport, node, at) {
  renderer.ring(viewport, node, at, 6, renderer.palette.paper, 5.5);
  renderer.ring(viewport, node, at, 6, renderer.palette.here, 2.5);
}
