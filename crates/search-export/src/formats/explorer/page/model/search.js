// A recorded search, which can be shown as it stood after any number of steps.

import { costText, counted, decimal, numeral } from "explorer/model/messages.js";
/** @import { SearchRecord } from "explorer/model/data.js" */
/** @import { Puzzle } from "explorer/model/puzzle.js" */

/**
 * A node of the search tree. It is in the frontier after the steps from `joins` up to, but without, `leaves`.
 * @typedef {object} TreeNode
 * @property {number} node The node of the graph that it stands for.
 * @property {number | null} parent The node of the graph that it was generated from.
 * @property {SearchRecord["values"][0]} values
 * @property {boolean} isBackward Whether it belongs to a search from the goals.
 * @property {number} joins
 * @property {number} leaves
 */

/**
 * @typedef {object} Progress
 * @property {TreeNode[]} expanded In order, since the search last began again.
 * @property {TreeNode[]} frontier The next to be taken first.
 * @property {TreeNode | undefined} current The last to be expanded.
 * @property {number[]} path The solution, once the search has ended.
 * @property {string} caption
 */

export class Search {
  /** In the order of the frontier, whichever of them wait. @type {TreeNode[]} */
  #tree = [];
  /** The node that each step expands. @type {TreeNode[]} */
  #expansions = [];
  /** The number of steps before each iteration. @type {number[]} */
  #iterations = [];

  /** @param {Puzzle} puzzle @param {SearchRecord} record */
  constructor(puzzle, record) {
    this.puzzle = puzzle;
    this.record = record;
    this.length = record.steps.length;
    const tree = this.#tree;
    /** @param {[number, number][]} rows @param {number | null} parent @param {number} joins */
    const add = (rows, parent, joins) => {
      for (const [difference, index] of rows) {
        const node = (tree.at(-1)?.node ?? 0) + difference;
        const values = record.values[index];
        tree.push({ node, parent, values, isBackward: values[4], joins, leaves: Infinity });
      }
    };
    let expanded = 0;
    record.steps.forEach(([difference, starts, children, dropped], before) => {
      expanded += difference;
      if (starts.length) this.#iterations.push(before);
      // The first starts wait from the beginning. Those of a later iteration come with its first step.
      add(starts, null, before ? before + 1 : 0);
      add(children, tree[expanded].node, before + 1);
      for (const offset of [0, ...dropped]) tree[expanded + offset].leaves = before + 1;
      this.#expansions.push(tree[expanded]);
    });
    // The sort is stable, so ties go to the node that was generated first.
    if (record.hasStack) tree.sort((a, b) => b.joins - a.joins || Number(a.parent === null) - Number(b.parent === null));
    else tree.sort((a, b) => a.values[3] - b.values[3]);
    this.hasTwoEnds = tree.some(({ isBackward }) => isBackward);
    /** Every node of the graph that the search meets. */
    this.reached = [...new Set([...puzzle.starts, ...tree.map(({ node }) => node)])];
  }

  /** @param {number} wanted may be more than the search takes @returns {Progress} */
  after(wanted) {
    const steps = Math.min(wanted, this.length);
    const { ending } = this.record;
    const iteration = this.#iterations.findLastIndex((before) => before < steps);
    const frontier = this.#tree.filter(({ joins, leaves }) => joins <= steps && steps < leaves);
    const isOver = steps === this.length;
    const sentences = [
      iteration > 0 && `Iteration ${iteration + 1}.`,
      steps > 0 && this.#describe(steps),
      this.length > 0 && `The frontier holds ${counted(frontier.length, "node")}.`,
      isOver && this.#outcome(),
    ];
    return {
      expanded: this.#expansions.slice(this.#iterations[iteration], steps),
      frontier,
      current: this.#expansions[steps - 1],
      path: isOver && ending.kind === "goal" ? ending.path : [],
      caption: sentences.filter(Boolean).join(" "),
    };
  }

  /** g, h and f as people read them. @param {TreeNode} node */
  valuesOf({ values: [g, h, f] }) {
    return { g: decimal(this.puzzle, g), h: h === null ? null : decimal(this.puzzle, h), f: grouped(f) };
  }

  /** @param {number} step counted from 1 */
  #describe(step) {
    const expanded = this.#expansions[step - 1];
    const label = this.puzzle.label(this.puzzle.stateAt(expanded.node));
    const { g, h, f } = this.valuesOf(expanded);
    // A label of several lines would break the sentence, and the panel shows it beside that.
    const name = label.includes("\n") ? "the state shown" : label;
    return `Step ${numeral(step)} expands ${name}${expanded.isBackward ? " backwards" : ""}, with g = ${g}${h === null ? "" : `, h = ${h}`}, f = ${f}.`;
  }

  #outcome() {
    const { puzzle, record: { ending } } = this;
    if (ending.kind === "goesOn") return "The search goes on, but the page holds no more of it.";
    if (ending.kind === "gaveUp") return "It gives up, which does not prove that there is no solution.";
    if (ending.kind !== "goal") return `It finds no goal${puzzle.data.isCut ? " in this part of the puzzle" : ""}.`;
    const best = puzzle.goalDistance(puzzle.start.node).path?.cost ?? ending.cost;
    const paid = puzzle.data.hasCosts ? `, ${costText(puzzle, ending.cost)}` : "";
    const better = best === ending.cost ? "" : `, where ${costText(puzzle, best)} would do`;
    return `It finds a goal in ${counted(ending.path.length - 1, "move")}${paid}${better}.`;
  }
}

/** A decimal number with commas between its thousands. @param {string} number */
function grouped(number) {
  return number.replace(/^\d+/, numeral);
}
