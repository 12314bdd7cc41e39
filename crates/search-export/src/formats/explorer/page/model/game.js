// Where the player is and how they got there.
//
// Every action adds a position to one history, so Undo takes back a jump or a reset as it does a move.

import { Lookup } from "explorer/model/lookup.js";
/** @import { Move, Puzzle, State } from "explorer/model/puzzle.js" */

/**
 * A state, and the run of moves that led to it from the start or from the last jump.
 * @typedef {object} Position
 * @property {State} state
 * @property {State} origin Where the run began.
 * @property {number} played The number of moves in the run.
 * @property {bigint} paid Their cost.
 * @property {Move | null} move The last of them.
 */

export class Game {
  /** @type {Position[]} */
  #history = [];
  /** @type {(() => void)[]} */
  #listeners = [];
  /** Whether the best move from the current state has been asked for. */
  isHinted = false;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.showsSolution = !puzzle.data.hidesSolution;
    this.lookup = new Lookup(puzzle);
    this.#beginRun(puzzle.start);
  }

  /** Calls `listener` now and after every change. @param {() => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
    listener();
  }

  get position() {
    return this.#history[this.#history.length - 1];
  }

  get state() {
    return this.position.state;
  }

  /** The positions of the current run, its origin first. */
  get run() {
    return this.#history.slice(-1 - this.position.played);
  }

  get canUndo() {
    return this.#history.length > 1;
  }

  get canReset() {
    return !this.#hasJustBegunAt(this.puzzle.start);
  }

  get moves() {
    return this.puzzle.moves(this.state);
  }

  get bestMove() {
    return this.showsSolution ? this.moves.find((move) => move.isBest) : undefined;
  }

  /** Plays moves in turn, each from the state that the last one reached. @param {(Move | undefined)[]} moves */
  play(...moves) {
    const played = moves.filter((move) => this.#extendRun(move));
    if (played.length) this.#changed();
  }

  /** Goes to a node: by the cheapest move if one leads there, so that pieces keep their names.
   * @param {number} node */
  visit(node) {
    if (node === this.state.node) return;
    const direct = this.moves.filter(({ to }) => to?.node === node);
    const [move] = direct.sort((a, b) => Number(BigInt(a.cost) - BigInt(b.cost)));
    if (move) this.play(move);
    else this.jump(this.puzzle.stateAt(node));
  }

  /** Begins a new run at a state, and plays the moves with these indices.
   * @param {State} origin @param {number[]} indices */
  jump(origin, indices = []) {
    if (!this.#hasJustBegunAt(origin)) this.#beginRun(origin);
    for (const index of indices) this.#extendRun(this.moves[index]);
    this.#changed();
  }

  reset() {
    this.jump(this.puzzle.start);
  }

  undo() {
    if (this.canUndo) this.#history.pop();
    this.#changed();
  }

  hint() {
    this.#changed(true);
  }

  revealSolution() {
    this.showsSolution = true;
    this.#changed();
  }

  /** @param {State} origin */
  #hasJustBegunAt({ view, order }) {
    return !this.position.played && this.state.view === view && this.state.order.join() === order.join();
  }

  /** @param {State} origin */
  #beginRun(origin) {
    this.#history.push({ state: origin, origin, played: 0, paid: 0n, move: null });
  }

  /** Says whether the move could be played. @param {Move | undefined} move */
  #extendRun(move) {
    if (!move?.to) return false;
    const { origin, played, paid } = this.position;
    this.#history.push({ state: move.to, origin, played: played + 1, paid: paid + BigInt(move.cost), move });
    return true;
  }

  #changed(isHinted = false) {
    this.isHinted = isHinted;
    for (const listener of this.#listeners) listener();
  }
}
