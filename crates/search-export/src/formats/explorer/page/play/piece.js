// Where a piece can go, and which moves a drop or a tap means. All lengths are in units of the grid.

import { centreOf, difference, distance, distanceTo, leastBy } from "explorer/base/geometry.js";
import { isPiece, slidesOf } from "explorer/play/slides.js";
/** @import { Point } from "explorer/base/geometry.js" */
/** @import { Game } from "explorer/model/game.js" */
/** @import { Box, Move, Picture, Puzzle, State } from "explorer/model/puzzle.js" */
/** @import { Slide } from "explorer/play/slides.js" */

/**
 * @typedef {{moves: Move[], places: Box[]}} Option Moves to play in turn, and the places that are lit for them.
 * @typedef {Option & {offset: Point, wins: boolean}} Trip An option of a piece, and how far it takes that.
 * @typedef {{move: Move, slides: Slide[], own: Slide}} Step A move, and the part that one box has in it.
 */

/** How far a drop may miss its place, and how far it may overshoot, in sides of the smallest piece. */
const [MAX_MISS, MAX_OVERSHOOT] = [0.5, 0.9];
/** How far outside the picture a drop may be, as a share of the picture's longer side. */
const MARGIN = 0.2;
const HOME = { x: 0, y: 0 };

export class Piece {
  followsPointer = true;

  /** @param {Game} game @param {Picture} picture @param {Box} box one of the piece's boxes */
  constructor({ puzzle, state }, picture, box) {
    this.picture = picture;
    this.box = box;
    this.grounds = [...picture.backdrop, ...picture.boxes].filter(({ paint }) => paint === "ground");
    /** On pegs or river banks, a click on another piece points at the ground that it stands on. */
    this.isAmongDestinations = this.grounds.length > 1 && !picture.backdrop.length;

    const steps = stepsOf(puzzle, state, box);
    /** @param {number} index @param {Step} step */
    const comesAlong = (index, { slides, own }) =>
      slides.some((slide) => slide.index === index && !distance(slide.offset, own.offset));
    /** The boxes that always move together with that one. */
    this.boxes = steps.length ? picture.boxes.filter((_, index) => steps.every((step) => comesAlong(index, step))) : [box];

    const direct = steps.map((step) => this.#trip(puzzle, [step]));
    const lanes = steps.flatMap((step) => laneAfter(puzzle, step).map((run) => this.#trip(puzzle, run)));
    this.options = [...direct, ...lanes.filter(({ offset }) => direct.every((trip) => distance(trip.offset, offset)))];
  }

  /** What is meant by dragging the piece this far. @param {Point} offset @returns {Option | undefined} */
  dropped(offset) {
    const { x, y } = centreOf(this.box);
    const onGround = this.#ontoGround({ x: x + offset.x, y: y + offset.y });
    if (onGround) return onGround;
    const near = this.options.filter((trip) => this.#isNear(offset, trip));
    const nearest = leastBy(near, (trip) => distance(offset, trip.offset));
    return nearest && distance(offset, nearest.offset) < distance(offset, HOME) ? nearest : undefined;
  }

  /** The shortest trip that puts the piece on a point. @param {Point} point @returns {Option | undefined} */
  sentTo(point) {
    const covering = this.options.filter(({ places }) => places.some((place) => !distanceTo(point, place)));
    return leastBy(covering, ({ offset }) => distance(offset, HOME)) ?? this.#ontoGround(point);
  }

  /** @param {Puzzle} puzzle @param {Step[]} steps @returns {Trip} */
  #trip(puzzle, steps) {
    const last = steps[steps.length - 1];
    const offset = difference(last.own.to, this.box);
    return {
      moves: steps.map(({ move }) => move),
      places: this.boxes.map((box) => ({ ...box, x: box.x + offset.x, y: box.y + offset.y })),
      offset,
      wins: last.move.to !== null && puzzle.goals.has(last.move.to.node),
    };
  }

  /** Where a picture has several grounds, it is enough to point at another that just one move leads to.
   * @param {Point} point */
  #ontoGround(point) {
    const { across, down } = this.picture;
    const isOutside = distanceTo(point, { ...HOME, width: across, height: down }) > MARGIN * Math.max(across, down);
    /** @param {Point} at */
    const groundAt = (at) => leastBy(this.grounds, (ground) => distanceTo(at, ground));
    if (!this.isAmongDestinations || isOutside || groundAt(point) === groundAt(centreOf(this.box))) return undefined;
    const trips = this.options.filter(({ places }) => groundAt(centreOf(places[0])) === groundAt(point));
    return trips.length === 1 ? trips[0] : undefined;
  }

  /** A straight trip that wins may be overshot by any length, as when a car is driven out of its exit.
   * @param {Point} offset @param {Trip} trip */
  #isNear(offset, { offset: wanted, wins }) {
    const sides = this.picture.boxes.filter(isPiece).flatMap(({ width, height }) => [width, height]);
    const side = Math.min(...sides.filter(Boolean));
    const overshoot = wins && !(wanted.x && wanted.y) ? Infinity : MAX_OVERSHOOT;
    return /** @type {const} */ (["x", "y"]).every((axis) => {
      const miss = offset[axis] - wanted[axis];
      return Math.abs(miss) <= side * (miss * wanted[axis] > 0 ? overshoot : MAX_MISS);
    });
  }
}

/** The moves that slide a box. Of several that take it to one place, that which disturbs the fewest
 * other boxes is meant; if that leaves a choice, pointing at the place cannot make it.
 * @param {Puzzle} puzzle @param {State} state @param {Box} box @returns {Step[]} */
function stepsOf(puzzle, state, box) {
  /** @param {Slide} slide */
  const isOwn = ({ from }) => !distance(from, box) && from.width === box.width && from.height === box.height;
  const steps = puzzle.moves(state).flatMap((move) => {
    const slides = slidesOf(puzzle, state, move);
    return slides.filter(isOwn).map((own) => ({ move, slides, own }));
  });
  /** @param {Step} step @param {Step} other */
  const isRival = (step, other) => other !== step && !distance(other.own.to, step.own.to) && other.slides.length <= step.slides.length;
  return steps.filter((step) => !steps.some((other) => isRival(step, other)));
}

/** The longer runs that begin with a step and repeat its slide, for puzzles that move a cell at a time.
 * @param {Puzzle} puzzle @param {Step} first */
function laneAfter(puzzle, first) {
  /** @type {Step[][]} */
  const runs = [];
  for (let run = [first]; ; runs.push(run)) {
    const { move, own } = run[run.length - 1];
    const next = move.to && stepsOf(puzzle, move.to, own.to).find((step) => !distance(step.own.offset, own.offset));
    if (!next) return runs;
    run = [...run, next];
  }
}
