// Finds what a move slides by comparing the pictures before and after it. The page knows no rules.

import { difference, distance } from "explorer/base/geometry.js";
/** @import { Point } from "explorer/base/geometry.js" */
/** @import { Box, Move, Puzzle, State } from "explorer/model/puzzle.js" */

/** One box's part in a move. @typedef {{index: number, from: Box, to: Box, offset: Point}} Slide */

/** @param {Box} box */
export function isPiece(box) {
  return box.paint.startsWith("piece");
}

/** @param {Puzzle} puzzle @param {State} state @param {Move} move @returns {Slide[]} */
export function slidesOf(puzzle, state, move) {
  const before = puzzle.picture(state)?.boxes ?? [];
  const after = (move.to && puzzle.picture(move.to)?.boxes) ?? [];
  const pairs = pairUp(before, after);
  return before.flatMap((from, index) => {
    const to = after[pairs[index]];
    return to && isPiece(from) && distance(to, from) ? [{ index, from, to, offset: difference(to, from) }] : [];
  });
}

/** For each box of one picture, its index in the next, or -1 if it is gone. A puzzle may list pieces
 * that look alike in any order, so those that stay in place are paired first, then those that look
 * alike, then the rest. @param {Box[]} before @param {Box[]} after */
export function pairUp(before, after) {
  const pairs = before.map(() => -1);
  const unpaired = new Set(after.keys());
  const [keysBefore, keysAfter] = [before, after].map(keysOf);
  for (const key of /** @type {const} */ (["place", "look", "role"])) {
    keysBefore.forEach((own, index) => {
      if (pairs[index] >= 0) return;
      pairs[index] = [...unpaired].find((other) => keysAfter[other][key] === own[key]) ?? -1;
      unpaired.delete(pairs[index]);
    });
  }
  return pairs;
}

/** Three ways to tell boxes apart, from the strictest. Those that are no pieces pair up in order.
 * @param {Box[]} boxes */
function keysOf(boxes) {
  let first = 0;
  return boxes.map((box, index) => {
    if (!box.isJoined) first = index;
    if (!isPiece(box)) return { place: "", look: "", role: "" };
    const { paint, label, x, y } = boxes[first];
    const look = [paint, label, index - first, box.width, box.height].join();
    return { place: [look, x, y].join(), look, role: "piece" };
  });
}
