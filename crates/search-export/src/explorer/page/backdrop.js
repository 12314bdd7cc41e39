// The graph itself, which is slow to paint and seldom changes.
//
// While the camera moves over a large graph, pictures that were painted earlier are slid and
// stretched in its place: the latest one, over one of the whole graph that fills in its edges.

import { create, penOf } from "./dom.js";
/** @import { Camera } from "./camera.js" */
/** @import { Painter, Shot } from "./painter.js" */

/** The most nodes that can be painted afresh for every frame. */
const LIVE_NODES = 500;
/** How long, in milliseconds, the camera must rest before a large graph is painted again. */
const REST = 150;
/** How strongly the states that a search has not yet found are painted. */
const UNFOUND = 0.12;

/** A painted picture, and how many of its nodes are lit. @typedef {Shot & {found: number}} Plate */

export class Backdrop {
  /** @type {Plate | undefined} */
  #whole;
  /** @type {Plate | undefined} */
  #latest;
  #timer = 0;

  /** @param {Painter} painter @param {() => void} redraw */
  constructor(painter, redraw) {
    this.painter = painter;
    this.redraw = redraw;
  }

  /** Drops the pictures, for a new size, layout or theme. */
  clear() {
    clearTimeout(this.#timer);
    this.#whole = this.#latest = undefined;
  }

  /** @param {Shot} shot @param {Camera} overview @param {number} found how many nodes are lit */
  draw(shot, overview, found) {
    clearTimeout(this.#timer);
    const isLive = this.painter.puzzle.size <= LIVE_NODES;
    if (isLive) return this.#paint(shot, found);
    const whole = (this.#whole = this.#lit(this.#whole, { ...shot, camera: overview }, found));
    if (shot.camera === overview) return lay(whole, shot);
    const latest = this.#latest && (this.#latest = this.#lit(this.#latest, this.#latest, found));
    if (latest?.camera === shot.camera) return lay(latest, shot);
    lay(whole, shot);
    if (latest) lay(latest, shot);
    this.#timer = window.setTimeout(() => {
      this.#latest = this.#lit(undefined, shot, found);
      this.redraw();
    }, REST);
  }

  /** @param {Shot} shot @param {number} found */
  #paint(shot, found) {
    shot.pen.fillStyle = this.painter.palette.paper;
    shot.pen.fillRect(0, 0, shot.width, shot.height);
    this.painter.graph(shot, found, this.painter.puzzle.size, UNFOUND);
    this.painter.graph(shot, 0, found, 1);
  }

  /** The plate with more nodes lit, or a new one of the shot if that will not do.
   * @param {Plate | undefined} plate @param {Shot} shot @param {number} found @returns {Plate} */
  #lit(plate, shot, found) {
    if (plate && plate.found <= found) {
      this.painter.graph(plate, plate.found, found, 1);
      return { ...plate, found };
    }
    const { width, height } = shot.pen.canvas;
    const pen = penOf(Object.assign(create("canvas"), { width, height }));
    pen.setTransform(shot.pen.getTransform());
    const fresh = { ...shot, pen, found };
    this.#paint(fresh, found);
    return fresh;
  }
}

/** @param {Plate} plate @param {Shot} shot */
function lay({ pen: { canvas }, camera: then, width, height }, { pen, camera: now }) {
  const ratio = now.scale / then.scale;
  pen.drawImage(canvas, now.x - then.x * ratio, now.y - then.y * ratio, width * ratio, height * ratio);
}
