// The pane that shows the state graph and follows the game.

import { Backdrop } from "./backdrop.js";
import { Camera } from "./camera.js";
import { penOf } from "./dom.js";
import { listenForGestures } from "./gestures.js";
import { markFrontier, markPlayer } from "./marks.js";
import { readPalette } from "./palette.js";
/** @import { Point } from "./measure.js" */
/** @import { Game } from "./game.js" */
/** @import { Whereabouts } from "./marks.js" */
/** @import { Painter } from "./painter.js" */

/** How long, in milliseconds, the camera and the marker take to reach a new place. */
const GLIDE = 240;
/** How far, in pixels, a click may miss a node. */
const REACH = 14;

export class GraphMap {
  #overview = new Camera(0, 0, 1);
  #camera = this.#overview;
  #marker = { x: 0, y: 0 };
  /** @type {{camera: Camera, to: Camera, marker: Point, began: number} | null} */
  #glide = null;
  /** @type {Whereabouts} */
  #where = { trail: [], route: [0], options: [] };
  /** The level that a search has reached. @type {[from: number, to: number] | null} */
  #frontier = null;
  #frame = 0;

  /**
   * @param {HTMLCanvasElement} canvas @param {Painter} painter
   * @param {{visit: (node: number) => void, peek: (node: number | null, at: Point) => void}} on
   */
  constructor(canvas, painter, on) {
    this.canvas = canvas;
    this.painter = painter;
    this.backdrop = new Backdrop(painter, () => this.#redraw());
    /** @param {Point | null} at */
    const hover = (at) => {
      const node = at && this.#nodeAt(at);
      canvas.classList.toggle("over-state", node !== null);
      on.peek(node, at ?? this.#marker);
    };
    listenForGestures(canvas, {
      hover,
      pan: (dx, dy) => (hover(null), this.#jump(this.#camera.panned(dx, dy))),
      zoom: (factor, fixed) => (hover(null), this.#jump(this.#zoomed(factor, fixed))),
      tap: (at) => {
        const node = this.#nodeAt(at);
        if (node !== null) on.visit(node);
      },
    });
    new ResizeObserver(() => this.#reframe()).observe(canvas);
  }

  /** @param {number[]} coordinates `x` and `y` of each node in turn */
  layOut(coordinates) {
    const { size, data } = this.painter.puzzle;
    const places = Array.from({ length: size }, (_, node) => {
      return { x: coordinates[2 * node] / data.grid, y: coordinates[2 * node + 1] / data.grid };
    });
    this.painter.layOut(places);
    this.#reframe();
  }

  recolour() {
    this.painter.palette = readPalette();
    this.backdrop.clear();
    this.#redraw();
  }

  /** @param {Game} game */
  follow({ puzzle, state: { node }, trail }) {
    this.#where = { trail, route: puzzle.route(node), options: puzzle.successors(node) };
    const { clientWidth, clientHeight } = this.canvas;
    this.#glideTo(this.#heading.following(this.#here, clientWidth, clientHeight));
  }

  /** Lights the nodes up to the end of a level; with `null`, all of them.
   * @param {[from: number, to: number] | null} frontier */
  light(frontier) {
    this.#frontier = frontier;
    this.#redraw();
  }

  /** Zooms on the current state, or on the middle if that is out of sight. @param {number} factor */
  zoom(factor) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const isInSight = this.#heading.following(this.#here, width, height) === this.#heading;
    const fixed = isInSight ? this.#heading.project(this.#here) : { x: width / 2, y: height / 2 };
    this.#glideTo(this.#zoomed(factor, fixed));
  }

  fit() {
    this.#glideTo(this.#overview);
  }

  get #here() {
    return this.painter.places[this.#where.route[0]];
  }

  /** Where the camera will come to rest. */
  get #heading() {
    return this.#glide?.to ?? this.#camera;
  }

  /** @param {number} factor @param {Point} fixed */
  #zoomed(factor, fixed) {
    return this.#heading.zoomed(factor, fixed, this.#overview.scale / 2);
  }

  /** @param {Point} at */
  #nodeAt(at) {
    const extent = this.painter.extent(this.#camera);
    let [nearest, least] = [/** @type {number | null} */ (null), extent.y + REACH];
    this.painter.places.forEach((place, node) => {
      const { x, y } = this.#camera.project(place);
      const miss = Math.hypot(Math.max(Math.abs(x - at.x) - (extent.x - extent.y), 0), y - at.y);
      if (miss < least) [nearest, least] = [node, miss];
    });
    return nearest;
  }

  #reframe() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.canvas.width = Math.max(Math.round(width * devicePixelRatio), 1);
    this.canvas.height = Math.max(Math.round(height * devicePixelRatio), 1);
    this.#overview = Camera.showing(this.painter.places, width, height);
    this.backdrop.clear();
    this.#jump(this.#overview);
  }

  /** @param {Camera} camera */
  #jump(camera) {
    [this.#camera, this.#marker, this.#glide] = [camera, this.#here, null];
    this.#redraw();
  }

  /** @param {Camera} to */
  #glideTo(to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.#jump(to);
    this.#glide = { camera: this.#camera, to, marker: this.#marker, began: performance.now() };
    this.#redraw();
  }

  #advanceGlide() {
    if (!this.#glide) return;
    const { camera, to, marker, began } = this.#glide;
    const share = 1 - (1 - Math.min((performance.now() - began) / GLIDE, 1)) ** 2;
    this.#camera = camera === to ? to : camera.towards(to, share);
    const { x, y } = this.#here;
    this.#marker = { x: marker.x + (x - marker.x) * share, y: marker.y + (y - marker.y) * share };
    if (share < 1) this.#redraw();
    else this.#glide = null;
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#advanceGlide();
      this.#draw();
    });
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (!width || !height) return;
    const shot = { pen: penOf(this.canvas), camera: this.#camera, width, height };
    shot.pen.setTransform(this.canvas.width / width, 0, 0, this.canvas.height / height, 0, 0);
    shot.pen.clearRect(0, 0, width, height);
    this.backdrop.draw(shot, this.#overview, this.#frontier?.[1] ?? this.painter.puzzle.size);
    if (this.#frontier) markFrontier(this.painter, shot, ...this.#frontier);
    else markPlayer(this.painter, shot, this.#where, this.#marker);
  }
}
