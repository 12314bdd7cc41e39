// The game's pane: the goal, the board, where the player stands, and the buttons.

import { button, element } from "explorer/base/dom.js";
import { Ticker } from "explorer/base/ticker.js";
import { goal, instructions, status } from "explorer/model/messages.js";
import { Board } from "explorer/play/board.js";
import { Handling } from "explorer/play/handling.js";
import { Moves } from "explorer/play/moves.js";
import { isPiece } from "explorer/play/slides.js";
import { connectStateField } from "explorer/play/state-field.js";
/** @import { Game } from "explorer/model/game.js" */

/** The pause, in milliseconds, between the moves of a solution: a long one is played faster. */
const [SLOW_MOVE, FAST_MOVE] = [750, 320];
const LONG_SOLUTION = 20;
/** A drawing that is this many times as wide as it is tall gets a wider pane. */
const WIDE = 2.5;
/** So does a map with more columns than this. */
const MANY_COLUMNS = 24;

export class PlayPane {
  #board;
  #solution = new Ticker((isRunning) => {
    button("solve").classList.toggle("on", isRunning);
    element("solve-word").textContent = isRunning ? "Pause" : "Solve";
  });

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.#board = new Board(element("board"), game.puzzle.places);
    this.moves = new Moves(this.#board, game, (move) => this.asPlayer(() => game.play(move)));
    this.handling = new Handling(this.#board, game, () => this.pause());
    connectStateField(game, () => this.pause());
    button("undo").onclick = () => this.asPlayer(() => game.undo());
    button("reset").onclick = () => this.asPlayer(() => game.reset());
    button("hint").onclick = () => this.asPlayer(() => game.hint());
    button("step").onclick = () => this.asPlayer(() => game.play(game.bestMove));
    button("solve").onclick = () => (this.#solution.isRunning ? this.pause() : this.#playSolution());
    button("reveal").onclick = () => {
      game.revealSolution();
      button("hint").focus();
    };
    // A button that a pointer has pressed lets go of the focus, or a later Enter or Space would press it again.
    element("controls").onclick = ({ detail: clicks }) => {
      if (clicks && document.activeElement instanceof HTMLElement) document.activeElement.blur();
    };
    this.#showGoal();
    game.subscribe(() => this.#show());
  }

  get isSolving() {
    return this.#solution.isRunning;
  }

  pause() {
    this.#solution.stop();
  }

  /** Runs an action of the player's, which pauses the solution. @param {() => void} act */
  asPlayer(act) {
    this.pause();
    act();
  }

  #playSolution() {
    const { game } = this;
    const length = game.puzzle.goalDistance(game.state.node).path?.moves ?? 0;
    this.#solution.start(length > LONG_SOLUTION ? FAST_MOVE : SLOW_MOVE, () => {
      game.play(game.bestMove);
      return game.bestMove !== undefined;
    });
  }

  #showGoal() {
    const { puzzle, state } = this.game;
    const picture = puzzle.picture(state);
    element("panes").classList.toggle("wide", picture !== null && picture.across > Math.min(WIDE * picture.down, MANY_COLUMNS));
    element("goal-text").textContent = goal(puzzle);
    element("goal-text").classList.toggle("block", goal(puzzle).includes("\n"));
    element("instructions").textContent = instructions(puzzle, picture?.boxes.some(isPiece) ?? false);
    // A map shows its own goal, and could not be read at this size.
    const goalPicture = picture?.backdrop.length ? null : puzzle.goalPicture;
    element("goal-stage").hidden = !goalPicture;
    new Board(element("goal-board")).show(goalPicture, "");
  }

  #show() {
    const { game } = this;
    element("page").classList.toggle("concealed", !game.showsSolution);
    this.#board.show(game.puzzle.picture(game.state), game.puzzle.label(game.state));
    const { kind, headline, detail } = status(game);
    element("status").className = kind;
    element("remaining").textContent = headline;
    element("detail").textContent = detail;
    this.handling.show();
    this.moves.show();
    // Unlike `disabled`, this leaves the focus where it is when a button runs out of use.
    button("undo").ariaDisabled = `${!game.canUndo}`;
    button("reset").ariaDisabled = `${!game.canReset}`;
    for (const id of ["hint", "step", "solve"]) button(id).ariaDisabled = `${!game.bestMove}`;
  }
}
