// Lets the player play on the picture itself.
//
// A move always takes two things, what to take hold of and where it goes: a drag, or a tap on each.
// One tap never plays, even if there is only one move, or the tap that follows would play another.

import { distanceTo } from "explorer/base/geometry.js";
import { listenForGestures } from "explorer/base/gestures.js";
import { Piece } from "explorer/play/piece.js";
import { Place } from "explorer/play/place.js";
import { isPiece, slidesOf } from "explorer/play/slides.js";
/** @import { Point } from "explorer/base/geometry.js" */
/** @import { Game } from "explorer/model/game.js" */
/** @import { Board } from "explorer/play/board.js" */

export class Handling {
  /** What lies under the pointer while that is down. @type {Piece | Place | undefined} */
  #held;
  /** Where the pointer went down, in units of the grid. */
  #pressed = { x: 0, y: 0 };
  /** How far, in pixels, it has been dragged. @type {Point | undefined} */
  #dragged;
  /** @type {Piece | Place | undefined} */
  #selected;

  /** @param {Board} board @param {Game} game @param {() => void} onPress */
  constructor(board, game, onPress) {
    this.board = board;
    this.game = game;
    listenForGestures(board.root, {
      press: (at) => {
        onPress();
        this.#pressed = board.inUnits(at);
        this.#held = this.#handleAt(this.#pressed);
      },
      tap: () => this.#tap(),
      drag: (total) => {
        [this.#dragged, this.#selected] = [total, undefined];
        this.#draw();
      },
      drop: () => game.play(...(this.#landing?.moves ?? [])),
      release: () => {
        this.#held = this.#dragged = undefined;
        this.#draw();
      },
    });
    addEventListener("keydown", (event) => event.key === "Escape" && this.show());
  }

  /** Lets go of everything, after the board has been drawn anew. */
  show() {
    const { puzzle, state, moves } = this.game;
    this.#held = this.#dragged = this.#selected = undefined;
    const movable = moves.flatMap((move) => [...slidesOf(puzzle, state, move), ...move.gestures]);
    for (const { from } of movable) this.board.elementOf(from)?.classList.add("movable");
    this.#draw();
  }

  get #landing() {
    return this.#dragged && this.#held?.dropped(this.board.inUnits(this.#dragged), this.#pressed);
  }

  /** @param {Point} point */
  #handleAt(point) {
    const { puzzle, state } = this.game;
    const picture = puzzle.picture(state);
    const place = puzzle.places.find((place) => !distanceTo(point, place));
    const box = picture?.boxes.findLast((box) => isPiece(box) && !distanceTo(point, box));
    if (place) return new Place(this.game, place);
    return picture && box ? new Piece(this.game, picture, box) : undefined;
  }

  #tap() {
    const [tapped, selected] = [this.#held, this.#selected];
    this.#selected = undefined;
    const isTappedAgain = selected?.boxes.some((box) => !distanceTo(this.#pressed, box)) && tapped;
    if (isTappedAgain) return;
    const option = selected?.sentTo(this.#pressed);
    if (option) this.game.play(...option.moves);
    else if (tapped?.options.length && !(selected && tapped.isAmongDestinations)) this.#selected = tapped;
  }

  #draw() {
    const dragged = this.#dragged;
    const active = dragged ? this.#held : this.#selected;
    const own = active?.boxes.map((box) => this.board.elementOf(box)) ?? [];
    for (const element of this.board.elements) {
      const follows = dragged !== undefined && own.includes(element) && active?.followsPointer === true;
      element.classList.toggle("selected", own.includes(element));
      element.classList.toggle("dragged", follows);
      element.style.translate = follows ? `${dragged.x}px ${dragged.y}px` : "";
    }
    this.board.outline("option", active?.options.flatMap(({ places }) => places) ?? []);
    this.board.outline("landing", this.#landing?.places ?? []);
  }
}
