// Draws a state. A box keeps its element from state to state, so CSS animates the move.

import { create } from "explorer/base/dom.js";
import { pairUp } from "explorer/play/slides.js";
/** @import { Point } from "explorer/base/geometry.js" */
/** @import { Box, Picture } from "explorer/model/puzzle.js" */

/**
 * Why a place is outlined: a piece may go there, it would land there, or a move's button is in focus.
 * @typedef {"option" | "landing" | "preview"} Outline
 */

export class Board {
  /** @type {Picture | null} */
  #picture = null;
  /** The element of each of the picture's boxes. @type {HTMLElement[]} */
  #boxes = [];
  /** @type {HTMLElement[]} */
  #places;

  /** @param {HTMLElement} root @param {Box[]} places those of gestures, which are drawn over every picture */
  constructor(root, places = []) {
    this.root = root;
    this.places = places;
    this.#places = elementsOf(places.map((box) => ({ ...box, paint: `place ${box.paint}` })));
  }

  /** Those that a player can take hold of. */
  get elements() {
    return [...this.#boxes, ...this.#places];
  }

  /** The element of a place, or of the foremost box that lies just there. @param {Box} box */
  elementOf(box) {
    /** @param {Box} other */
    const liesThere = ({ x, y, width, height }) => x === box.x && y === box.y && width === box.width && height === box.height;
    return this.#places[this.places.indexOf(box)] ?? this.#boxes[this.#picture?.boxes.findLastIndex(liesThere) ?? -1];
  }

  /** Without a picture, it shows the label. @param {Picture | null} picture @param {string} label */
  show(picture, label) {
    const before = this.#picture;
    this.#picture = picture;
    this.root.setAttribute("aria-label", label);
    this.root.className = picture ? "drawn" : "plain";
    if (picture) return this.#draw(picture, before);
    const lines = label.trimEnd().split("\n");
    this.#boxes = [];
    this.root.textContent = label;
    this.root.classList.toggle("block", lines.length > 1);
    this.#resize(Math.max(...lines.map((line) => line.length)), lines.length);
  }

  /** @param {Picture} picture @param {Picture | null} before */
  #draw({ across, down, backdrop, boxes }, before) {
    const pairs = pairUp(before?.boxes ?? [], boxes);
    if (backdrop !== before?.backdrop) {
      const behind = elementsOf(backdrop.map((box) => ({ ...box, paint: `backdrop ${box.paint}` })));
      this.#boxes = elementsOf(boxes);
      this.root.replaceChildren();
      // A large map has more boxes than one call can take.
      for (const element of [...behind, ...this.elements]) this.root.append(element);
    } else if (pairs.length === boxes.length && !pairs.includes(-1)) {
      this.#boxes = boxes.map((_, index) => this.#boxes[pairs.indexOf(index)]);
      applyBoxes(this.#boxes, boxes);
    } else {
      for (const element of this.#boxes) element.remove();
      this.#boxes = elementsOf(boxes);
      this.root.append(...this.elements);
    }
    const right = this.places.map(({ x, width }) => x + width);
    const bottom = this.places.map(({ y, height }) => y + height);
    this.#resize(Math.max(across, ...right), Math.max(down, ...bottom));
  }

  /** @param {number} across @param {number} down */
  #resize(across, down) {
    this.root.style.setProperty("--across", `${across}`);
    this.root.style.setProperty("--down", `${down}`);
  }

  /** Puts elements behind the pieces and the places, and before all else. @param {HTMLElement[]} elements */
  underlay(...elements) {
    const front = this.root.querySelector(".piece, .place");
    if (front) front.before(...elements);
    else this.root.append(...elements);
  }

  /** Replaces the outlines of one kind. @param {Outline} kind @param {Box[]} boxes */
  outline(kind, boxes) {
    for (const old of this.root.querySelectorAll(`.${kind}`)) old.remove();
    // Options overlap each other, and a shape would hide those behind it.
    const paint = `outline ${kind}`;
    this.underlay(...elementsOf(boxes.map((box) => ({ ...box, paint, label: "", isJoined: box.isJoined && kind !== "option" }))));
  }

  /** @param {Point} pixels @returns {Point} */
  inUnits({ x, y }) {
    const unit = this.root.getBoundingClientRect().width / Number(this.root.style.getPropertyValue("--across"));
    return { x: x / unit, y: y / unit };
  }
}

/** @param {Box[]} boxes */
function elementsOf(boxes) {
  const elements = boxes.map(() => create("div"));
  applyBoxes(elements, boxes);
  return elements;
}

/** The first box of a shape such as an L lies above the others. It fills all their insides, which
 * hides the edges where they overlap. @param {HTMLElement[]} targets @param {Box[]} boxes */
function applyBoxes(targets, boxes) {
  let first = 0;
  boxes.forEach((box, n) => {
    targets[n].className = box.width && box.height ? box.paint : `${box.paint} empty`;
    targets[n].textContent = box.label;
    place(targets[n], box);
    if (!box.isJoined) first = n;
    if (n === first) return;
    targets[n].classList.add("part");
    targets[first].classList.add("part", "first");
    for (const part of n === first + 1 ? [boxes[first], box] : [box]) {
      targets[first].append(place(create("span"), { ...part, x: part.x - boxes[first].x, y: part.y - boxes[first].y }));
    }
  });
}

/** @param {HTMLElement} target @param {Box} box */
function place(target, { x, y, width, height }) {
  for (const [name, units] of Object.entries({ x, y, width, height })) target.style.setProperty(`--${name}`, `${units}`);
  return target;
}
