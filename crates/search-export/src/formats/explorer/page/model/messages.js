// The page's text. On a graph cut by depth, a distance that is not proved is called unknown. Its lower
// bound would mislead, because that falls towards the edge of the page as it does towards a goal.

/** @import { Game } from "explorer/model/game.js" */
/** @import { GoalDistance, Puzzle } from "explorer/model/puzzle.js" */

/** @typedef {{kind: GoalDistance["kind"] | "not-best", headline: string, detail: string}} Status */

/** @param {number | string | bigint} count */
export function numeral(count) {
  return BigInt(count).toLocaleString("en");
}

/** @param {number | string | bigint} count @param {string} noun */
export function counted(count, noun) {
  return `${numeral(count)} ${noun}${`${count}` === "1" ? "" : "s"}`;
}

/** A cost with its decimal point in place. @param {Puzzle} puzzle @param {string | bigint} cost */
export function decimal({ data: { costDecimals } }, cost) {
  const one = 10n ** BigInt(costDecimals);
  const fraction = `.${`${BigInt(cost) % one}`.padStart(costDecimals, "0")}`.replace(/\.?0*$/, "");
  return numeral(BigInt(cost) / one) + fraction;
}

/** A cost, which is a number of moves unless the puzzle has costs.
 * @param {Puzzle} puzzle @param {string | bigint} cost */
export function costText(puzzle, cost) {
  return puzzle.data.hasCosts ? `cost ${decimal(puzzle, cost)}` : counted(cost, "move");
}

/** @param {Puzzle} puzzle */
export function summary(puzzle) {
  const { isCut, hasGoal, hasStandIns, levels, goals } = puzzle.data;
  return [
    isCut && `A part of the puzzle, to depth ${levels.length - 1}`,
    counted(puzzle.size, "state"),
    counted(puzzle.moveCount, "move"),
    hasGoal && counted(goals.length, "goal"),
    hasStandIns && "after some moves an equal state stands in for the one reached",
  ].filter(Boolean).join(" · ");
}

/** The goal in the puzzle's words, or else by example. @param {Puzzle} puzzle */
export function goal(puzzle) {
  const { hasGoal, goalText, goals, isCut } = puzzle.data;
  if (!hasGoal) return "none is set";
  if (goalText !== null) return goalText;
  if (!goals.length) return "no state on this page meets it";
  const example = puzzle.label(puzzle.stateAt(goals[0]));
  return `reach${goals.length > 1 || isCut ? " a state such as" : ""}${example.includes("\n") ? "\n" : " "}${example}`;
}

/** How the puzzle is played, in its own words if it has them. @param {Puzzle} puzzle @param {boolean} hasPieces */
export function instructions({ data }, hasPieces) {
  if (data.usage.instructions) return data.usage.instructions;
  if (hasPieces) return "Drag a piece, or click it and then where it goes.";
  return `Click one of the moves${data.hidesSolution ? "" : ", or a state next to yours in the graph"}.`;
}

/** How far a node is from a goal. @param {Puzzle} puzzle @param {number} node */
export function remaining(puzzle, node) {
  const { kind, path } = puzzle.goalDistance(node);
  if (kind === "goal") return "A goal state";
  if (kind === "free") return "Free play";
  if (kind === "unknown") return "Distance unknown";
  if (!path) return puzzle.isImpossible ? "No solution" : "Dead end";
  return `${counted(path.moves, "move")} to go${puzzle.data.hasCosts ? `, ${costText(puzzle, path.cost)}` : ""}`;
}

/** Where the player stands. @param {Game} game @returns {Status} */
export function status(game) {
  const { puzzle, state } = game;
  const { kind } = puzzle.goalDistance(state.node);
  if (kind === "goal") return result(game);
  if (!game.showsSolution) return { kind: "unknown", headline: "Your move", detail: effort(game) };
  return { kind, headline: remaining(puzzle, state.node), detail: detail(game) };
}

/** @param {Game} game */
function detail(game) {
  const { puzzle, state } = game;
  const { kind, path } = puzzle.goalDistance(state.node);
  const best = game.isHinted && game.bestMove;
  if (best) return `Hint: ${best.label}${kind === "unknown" ? ", the best on this page" : ""}`;
  if (puzzle.isImpossible) {
    return `Proof: ${puzzle.data.obstruction ?? `no goal is among the ${counted(puzzle.size, "reachable state")}`}`;
  }
  if (kind === "dead") return "No goal can be reached from here";
  if (kind !== "unknown") return effort(game);
  if (!path) return "This part has no way to a goal";
  return `This part has a way in ${counted(path.moves, "move")}${puzzle.data.hasCosts ? `, ${costText(puzzle, path.cost)}` : ""}`;
}

/** What the current run has taken. @param {Game} game */
function effort({ puzzle, position: { origin, played, paid } }) {
  const isFromStart = puzzle.starts.includes(origin.node);
  if (!isFromStart && !played) return "You jumped here";
  const cost = puzzle.data.hasCosts ? `, ${costText(puzzle, paid)}` : "";
  return `${counted(played, "move")} ${isFromStart ? "played" : "since the jump"}${cost}`;
}

/** At a goal: only a run from a start solves the puzzle, and it is compared with the best.
 * @param {Game} game @returns {Status} */
function result(game) {
  const { puzzle, position: { origin, played, paid } } = game;
  const isFromStart = puzzle.starts.includes(origin.node);
  if (!played) {
    return { kind: "goal", headline: "A goal state", detail: isFromStart ? "The start is a goal" : effort(game) };
  }
  const distances = (isFromStart ? puzzle.starts : [origin.node]).map((node) => puzzle.goalDistance(node));
  /** @param {(distance: GoalDistance) => string | undefined} costOf */
  const least = (costOf) => distances.map((own) => BigInt(costOf(own) ?? paid)).reduce((a, b) => (a < b ? a : b), paid);
  const [known, bound] = [least(({ path }) => path?.cost), least(({ path, atLeast }) => atLeast ?? path?.cost)];
  const [better, best] = puzzle.data.hasCosts ? ["cheaper", "cheapest"] : ["shorter", "shortest"];
  let verdict = `That is the ${best} way`;
  if (known === paid && bound < paid) verdict = `This part has no ${better} way`;
  if (known < paid) verdict = `There is a ${better} way${game.showsSolution ? `: ${costText(puzzle, known)}` : ""}`;
  const headline = isFromStart ? "Solved" : "Goal reached";
  return { kind: known < paid ? "not-best" : "goal", headline, detail: `${effort(game)}. ${verdict}` };
}
