// The list of legal moves, and the keys that choose from it.

import { button, create, element } from "explorer/base/dom.js";
import { costText } from "explorer/model/messages.js";
import { isPiece, slidesOf } from "explorer/play/slides.js";
/** @import { Point } from "explorer/base/geometry.js" */
/** @import { Game } from "explorer/model/game.js" */
/** @import { Move } from "explorer/model/puzzle.js" */
/** @import { Board } from "explorer/play/board.js" */
/** @import { Slide } from "explorer/play/slides.js" */

/** @typedef {{move: Move, button: HTMLButtonElement, slides: Slide[]}} Choice */

/** The moves that have a digit for a key. */
const NUMBERED = 9;

export class Moves {
  #list = element("moves");
  #more = button("more");
  /** @type {Choice[]} */
  #choices = [];

  /** @param {Board} board @param {Game} game @param {(move: Move) => void} play */
  constructor(board, game, play) {
    this.board = board;
    this.game = game;
    this.play = play;
    this.#more.onclick = () => this.#scrollOn();
    this.#list.onscroll = () => this.#countHidden();
    new ResizeObserver(() => this.#showCue()).observe(element("choices"));
  }

  show() {
    const hadFocus = this.#list.contains(document.activeElement);
    const { puzzle, state, moves } = this.game;
    const choices = moves.map((move) => ({ move, button: this.#button(move), slides: slidesOf(puzzle, state, move) }));
    this.#list.replaceChildren(...choices.map(({ button }) => button));
    this.#list.scrollTop = 0;
    this.#showCue();
    this.#choices = choices.filter(({ move }) => move.to);
    const hinted = this.#choices.find(({ move }) => this.game.isHinted && move.isBest);
    hinted?.button.classList.add("hinted");
    if (hinted) this.#list.scrollTop = hinted.button.offsetTop - this.#list.offsetTop;
    this.#countHidden();
    // The focused button is gone. Were the focus put on another, Enter would play a move that nobody chose.
    if (hadFocus) this.#list.focus({ preventScroll: true });
    this.#preview(hinted);
    for (const choice of this.#choices) {
      choice.button.onpointerenter = choice.button.onfocus = () => this.#preview(choice);
      choice.button.onpointerleave = choice.button.onblur = () => this.#preview(hinted);
    }
  }

  /** @param {number} number counted from 1 */
  playNumber(number) {
    this.#list.querySelectorAll("button")[number - 1]?.click();
  }

  /** Plays the only move that goes this way, or steps through those that do, or through them all if
   * nothing slides. @param {Point} way */
  steer({ x, y }) {
    if (this.#choices.every(({ slides }) => !slides.length)) return focusNext(this.#choices, x + y);
    // A walker may go a long way round to push something, and then the push is what counts.
    const ways = this.#choices.map(({ slides }) => (slides.find(({ to }) => !to.paint.includes("hero")) ?? slides[0])?.offset ?? { x: 0, y: 0 });
    // For a lone piece an arrow means straight on, and never a diagonal.
    const isAlone = this.game.puzzle.picture(this.game.state)?.boxes.filter(isPiece).length === 1;
    const fitting = this.#choices.filter((_, n) => ways[n].x * x + ways[n].y * y > 0 && !(isAlone && ways[n].x && ways[n].y));
    if (fitting.length === 1) this.play(fitting[0].move);
    else focusNext(fitting, 1);
  }

  /** @param {Choice | undefined} choice */
  #preview(choice) {
    this.board.outline("preview", [...(choice?.slides ?? []), ...(choice?.move.gestures.slice(0, 1) ?? [])].map(({ to }) => to));
  }

  /** The cue takes room from the list, so the list is first measured without it. */
  #showCue() {
    this.#more.hidden = true;
    this.#more.hidden = this.#list.scrollHeight <= this.#list.clientHeight + 1;
    this.#countHidden();
  }

  #countHidden() {
    const { top, bottom } = this.#list.getBoundingClientRect();
    const boxes = [...this.#list.children].map((move) => move.getBoundingClientRect());
    const [above, below] = [boxes.filter((box) => box.top < top - 1), boxes.filter((box) => box.bottom > bottom + 1)];
    this.#more.textContent = below.length ? `${below.length} more ↓` : `${above.length} more ↑`;
  }

  /** Scrolls to the first move below those in sight, or else back to the top. */
  #scrollOn() {
    const { top, bottom } = this.#list.getBoundingClientRect();
    const boxes = [...this.#list.children].map((move) => move.getBoundingClientRect());
    const next = boxes.find((box) => box.bottom > bottom + 1 && box.top > top + 1) ?? boxes[0];
    this.#list.scrollTop += next.top - top;
  }

  /** @param {Move} move */
  #button(move) {
    const result = create("button");
    if (move.index < NUMBERED) {
      result.append(Object.assign(create("kbd", `${move.index + 1}`), { ariaHidden: "true" }));
      result.ariaKeyShortcuts = `${move.index + 1}`;
    }
    result.append(create("span", move.label));
    if (this.game.puzzle.data.hasCosts) result.append(create("small", costText(this.game.puzzle, move.cost)));
    result.disabled = !move.to;
    if (!move.to) result.title = "This move leads beyond the part of the puzzle on this page";
    // The first half of a double click has put another move under the pointer.
    result.onclick = ({ detail: clicks }) => clicks > 1 || this.play(move);
    return result;
  }
}

/** @param {Choice[]} choices @param {number} step 1 or -1 */
function focusNext(choices, step) {
  const now = choices.findIndex(({ button }) => button === document.activeElement);
  choices.at(now < 0 ? Math.min(step, 0) : (now + step) % choices.length)?.button.focus();
}
