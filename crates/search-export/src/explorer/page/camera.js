// Which part of a layout is in sight. A camera never changes; each method returns a new one.

import { boundsOf, clamp } from "./measure.js";
/** @import { Point } from "./measure.js" */

/** The most pixels between neighbouring states. */
const CLOSEST = 600;
/** The room, in pixels, that the controls take at the edges. */
const MARGIN = { x: 66, y: 86 };

export class Camera {
  /** A place `p` of the layout is drawn at `p * scale + (x, y)`.
   * @param {number} x @param {number} y @param {number} scale */
  constructor(x, y, scale) {
    this.x = x;
    this.y = y;
    this.scale = scale;
  }

  /** @param {Point[]} places @param {number} width @param {number} height */
  static showing(places, width, height) {
    const { left, top, right, bottom } = boundsOf(places);
    const across = Math.max(width - 2 * Math.min(MARGIN.x, width / 12), 1) / (right - left);
    const down = Math.max(height - 2 * Math.min(MARGIN.y, height / 5.2), 1) / (bottom - top);
    const scale = Math.min(across, down, CLOSEST / 3);
    return new Camera((width - (left + right) * scale) / 2, (height - (top + bottom) * scale) / 2, scale);
  }

  /** @param {Point} place @returns {Point} */
  project({ x, y }) {
    return { x: x * this.scale + this.x, y: y * this.scale + this.y };
  }

  /** @param {number} dx @param {number} dy */
  panned(dx, dy) {
    return new Camera(this.x + dx, this.y + dy, this.scale);
  }

  /** @param {number} factor @param {Point} fixed @param {number} leastScale */
  zoomed(factor, fixed, leastScale) {
    const scale = clamp(this.scale * factor, leastScale, CLOSEST);
    const ratio = scale / this.scale;
    return new Camera(fixed.x + (this.x - fixed.x) * ratio, fixed.y + (this.y - fixed.y) * ratio, scale);
  }

  /** This camera if it sees the place, or else one centred on it.
   * @param {Point} place @param {number} width @param {number} height */
  following(place, width, height) {
    const { x, y } = this.project(place);
    const [dx, dy] = [width / 2 - x, height / 2 - y];
    return Math.abs(dx) < width * 0.45 && Math.abs(dy) < height * 0.42 ? this : this.panned(dx, dy);
  }

  /** @param {Camera} other @param {number} share */
  towards(other, share) {
    /** @param {"x" | "y" | "scale"} part */
    const mix = (part) => this[part] + (other[part] - this[part]) * share;
    return share < 1 ? new Camera(mix("x"), mix("y"), mix("scale")) : other;
  }
}
