// A canvas that shows the state graph, with something drawn over it: the game, or a search.

import { contextOf } from "explorer/base/dom.js";
import { distanceTo } from "explorer/base/geometry.js";
import { ARROWS, listenForGestures, pointOn } from "explorer/base/gestures.js";
import { Camera } from "explorer/graph/camera.js";
import { drawCaptions } from "explorer/graph/captions.js";
import { RenderCache } from "explorer/graph/render-cache.js";
/** @import { Point } from "explorer/base/geometry.js" */
/** @import { Renderer, Viewport } from "explorer/graph/renderer.js" */

/**
 * @typedef {(viewport: Viewport, marker: Point) => void} Overlay The marker glides to the current node.
 * @typedef {(node: number | null, at: Point) => void} Preview Shows a node at a point of the window, or none.
 */

/** How long, in milliseconds, the camera and the marker take to reach a new position. */
const ANIMATION_TIME = 240;
/** How far, in pixels, a click may miss a node. */
const CLICK_TOLERANCE = 14;
/** The pixels that an arrow key pans by, and that a line of the wheel stands for. */
const [KEY_PAN, WHEEL_LINE] = [60, 30];
/** A part of the graph is framed only if that enlarges it by this factor. */
const MIN_ENLARGEMENT = 2;

export class GraphView {
  #overview = new Camera(0, 0, 1);
  #camera = this.#overview;
  #marker = { x: 0, y: 0 };
  /** @type {{camera: Camera, to: Camera, marker: Point, began: number} | null} */
  #animation = null;
  #current = 0;
  /** @type {Overlay} */
  #overlay = () => {};
  /** A view of the same size, which always has the same camera. @type {GraphView | undefined} */
  #twin;
  /** Whether the reader has panned or zoomed since the layout was chosen. */
  #isMoved = false;
  /** Where the pointer hovers. @type {Point | null} */
  #pointer = null;
  #size = { width: 0, height: 0 };
  #frame = 0;

  /**
   * @param {HTMLCanvasElement} canvas @param {Renderer} renderer
   * @param {{preview: Preview, visit?: (node: number) => void}} on
   */
  constructor(canvas, renderer, on) {
    this.canvas = canvas;
    this.renderer = renderer;
    this.cache = new RenderCache(renderer, () => this.#redraw());
    this.on = on;
    listenForGestures(canvas, {
      // With the focus here, the arrow keys pan.
      press: () => canvas.focus({ preventScroll: true }),
      hover: (at) => this.#hover(at),
      drag: (_, step) => this.#steer(this.#camera.panned(step.x, step.y), null),
      pinch: (factor, fixed) => this.#steer(this.#zoomed(factor, fixed), null),
      tap: (at) => {
        const node = this.#nodeAt(at);
        if (node !== null) on.visit?.(node);
      },
    });
    canvas.onwheel = (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE);
      // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
      this.#steer(this.#zoomed(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), pointOn(canvas, event)), null);
    };
    canvas.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.#steer(this.#camera.panned(-arrow.x * KEY_PAN, -arrow.y * KEY_PAN));
    };
    new ResizeObserver(() => this.#resize()).observe(canvas);
  }

  /** @param {GraphView} twin */
  pairWith(twin) {
    this.#twin = twin;
    twin.#twin = this;
  }

  /** Shows the whole graph, after a new layout. */
  reset() {
    const { width, height } = this.#size;
    if (width) this.#overview = Camera.fitting(this.renderer.positions, width, height);
    this.#isMoved = false;
    this.cache.clear();
    this.#jump(this.#overview);
  }

  /** Draws the graph anew, after a new theme. */
  repaint() {
    this.cache.clear();
    this.#redraw();
  }

  /** @param {number} current @param {Overlay} overlay */
  show(current, overlay) {
    this.#current = current;
    this.#overlay = overlay;
    this.#redraw();
  }

  /** Moves the marker to the current node, and brings that into sight. */
  follow() {
    const [camera, { width, height }] = [this.#targetCamera, this.#size];
    this.#animateTo(camera === this.#overview ? camera : camera.following(this.#currentPosition, width, height));
  }

  /** Zooms on the current node, or on the middle if that is not visible. @param {number} factor 0 shows it all */
  zoom(factor) {
    const { width, height } = this.#size;
    const isVisible = this.#targetCamera.following(this.#currentPosition, width, height) === this.#targetCamera;
    const fixed = isVisible ? this.#targetCamera.project(this.#currentPosition) : { x: width / 2, y: height / 2 };
    this.#animateTo(factor ? this.#zoomed(factor, fixed) : this.#overview);
    this.#share(true);
  }

  /** Fills the view with these nodes, unless that would hardly enlarge them or the reader has chosen a view.
   * @param {number[]} nodes */
  frame(nodes) {
    // A panel may just have opened, which the observer has yet to report.
    for (const view of [this, this.#twin ?? this]) view.#resize();
    if (!this.#isMoved && nodes.length && this.#size.width) {
      const close = Camera.fitting(nodes.map((node) => this.renderer.positions[node]), this.#size.width, this.#size.height);
      const isWorthIt = close.scale > this.#overview.scale * MIN_ENLARGEMENT && !this.renderer.labels.isSmall;
      this.#animateTo(isWorthIt ? close : this.#overview);
    }
    this.#share(this.#isMoved);
  }

  get #currentPosition() {
    return this.renderer.positions[this.#current];
  }

  /** Where the camera will be when its animation ends. */
  get #targetCamera() {
    return this.#animation?.to ?? this.#camera;
  }

  /** @param {number} factor @param {Point} fixed */
  #zoomed(factor, fixed) {
    return this.#targetCamera.zoomed(factor, fixed, this.#overview.scale / 2);
  }

  /** @param {Point | null} at */
  #hover(at) {
    const node = at && this.#nodeAt(at);
    const { left, top } = this.canvas.getBoundingClientRect();
    this.#pointer = at;
    this.canvas.classList.toggle("over-state", node !== null && this.on.visit !== undefined);
    this.on.preview(node, { x: left + (at?.x ?? 0), y: top + (at?.y ?? 0) });
  }

  /** @param {Point} at */
  #nodeAt(at) {
    let [nearest, least] = [/** @type {number | null} */ (null), CLICK_TOLERANCE];
    this.renderer.positions.forEach((position, node) => {
      const centre = this.#camera.project(position);
      if (Math.max(Math.abs(centre.x - at.x), Math.abs(centre.y - at.y)) > this.renderer.maxExtent + CLICK_TOLERANCE) return;
      const { x, y, hasLabel } = this.renderer.extent(this.#camera, node);
      const box = hasLabel ? { x: centre.x - x, y: centre.y - y, width: 2 * x, height: 2 * y } : { ...centre, width: 0, height: 0 };
      if (distanceTo(at, box) < least) [nearest, least] = [node, distanceTo(at, box)];
    });
    return nearest;
  }

  /** Keeps the whole graph in sight if it was, or else the same zoom and the same point in the middle. */
  #resize() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const [before, camera, wasWhole] = [this.#size, this.#targetCamera, this.#targetCamera === this.#overview];
    // A hidden view has no size, and keeps its camera for when it shows again.
    if (!width || (width === before.width && height === before.height)) return;
    this.#size = { width, height };
    this.canvas.width = Math.max(Math.round(width * devicePixelRatio), 1);
    this.canvas.height = Math.max(Math.round(height * devicePixelRatio), 1);
    this.#overview = Camera.fitting(this.renderer.positions, width, height);
    this.cache.clear();
    this.#jump(wasWhole ? this.#overview : camera.panned((width - before.width) / 2, (height - before.height) / 2));
    // A new size has wiped the canvas, which would flash if it waited for the next frame.
    this.#draw();
  }

  /** Moves the camera for the reader. @param {Camera} camera @param {Point | null} pointer `null` puts the card away */
  #steer(camera, pointer = this.#pointer) {
    this.#jump(camera);
    this.#hover(pointer);
    this.#share(true);
  }

  /** Gives the twin this view's camera. @param {boolean} isMoved by the reader */
  #share(isMoved) {
    this.#isMoved = isMoved;
    if (!this.#twin) return;
    this.#twin.#isMoved = isMoved;
    this.#twin.#jump(this.#targetCamera === this.#overview ? this.#twin.#overview : this.#targetCamera);
  }

  /** @param {Camera} camera */
  #jump(camera) {
    [this.#camera, this.#marker, this.#animation] = [camera, this.#currentPosition, null];
    this.#redraw();
  }

  /** @param {Camera} to */
  #animateTo(to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.#jump(to);
    this.#animation = { camera: this.#camera, to, marker: this.#marker, began: performance.now() };
    this.#redraw();
  }

  #advanceAnimation() {
    if (!this.#animation) return;
    const { camera, to, marker, began } = this.#animation;
    const t = 1 - (1 - Math.min((performance.now() - began) / ANIMATION_TIME, 1)) ** 2;
    this.#camera = camera === to ? to : camera.lerp(to, t);
    const { x, y } = this.#currentPosition;
    this.#marker = { x: marker.x + (x - marker.x) * t, y: marker.y + (y - marker.y) * t };
    if (t < 1) this.#redraw();
    else this.#animation = null;
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#advanceAnimation();
      this.#draw();
    });
  }

  #draw() {
    const { width, height } = this.#size;
    if (!height || !this.canvas.clientWidth) return;
    const viewport = { context: contextOf(this.canvas), camera: this.#camera, width, height };
    viewport.context.setTransform(this.canvas.width / width, 0, 0, this.canvas.height / height, 0, 0);
    viewport.context.clearRect(0, 0, width, height);
    this.cache.draw(viewport, this.#overview);
    this.#overlay(viewport, this.#marker);
    drawCaptions(this.renderer, viewport);
    // Another node may have come under the pointer.
    if (this.#pointer) this.#hover(this.#pointer);
  }
}
