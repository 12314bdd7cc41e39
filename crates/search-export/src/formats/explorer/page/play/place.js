// A place that a puzzle's gestures begin at, such as a pot. All lengths are in units of the grid.

import { distanceTo } from "explorer/base/geometry.js";
/** @import { Point } from "explorer/base/geometry.js" */
/** @import { Game } from "explorer/model/game.js" */
/** @import { Box } from "explorer/model/puzzle.js" */
/** @import { Option } from "explorer/play/piece.js" */

export class Place {
  /** A place stays where it is while a gesture is drawn from it. */
  followsPointer = false;
  /** A click on a place that is no way out of the selected one was still meant as its destination. */
  isAmongDestinations = true;

  /** @param {Game} game @param {Box} place */
  constructor(game, place) {
    this.boxes = [place];
    /** @type {Option[]} */
    this.options = game.moves.flatMap((move) => {
      const own = move.gestures.filter(({ from }) => move.to && from === place);
      return own.map(({ to }) => ({ moves: [move], places: [to] }));
    });
  }

  /** @param {Point} point */
  sentTo(point) {
    return this.options.find(({ places }) => !distanceTo(point, places[0]));
  }

  /** @param {Point} offset @param {Point} pressed */
  dropped(offset, pressed) {
    return this.sentTo({ x: pressed.x + offset.x, y: pressed.y + offset.y });
  }
}
