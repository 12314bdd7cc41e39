// Answers questions about states and moves.

/** @import { BoxRow, Data } from "explorer/model/data.js" */

/**
 * A state as played: a view, and a renaming that gives each box the position of another.
 * @typedef {{node: number, view: number, order: number[]}} State
 * @typedef {{index: number, label: string, cost: string, to: State | null, isBest: boolean, gestures: {from: Box, to: Box}[]}} Move
 * @typedef {{x: number, y: number, width: number, height: number, paint: string, label: string, isJoined: boolean}} Box
 * @typedef {{across: number, down: number, backdrop: Box[], boxes: Box[]}} Picture
 * @typedef {object} GoalDistance
 * @property {"goal" | "known" | "dead" | "unknown" | "free"} kind It is "free" if the instance has no goal.
 * @property {{moves: number, cost: string} | null} path The best path to a goal on this page.
 * @property {string | null} atLeast A lower bound, if the states left out could hold a better path.
 */

const WORDS = /[\p{Alphabetic}\p{N}]+|[^]/gu;

export class Puzzle {
  /** The nodes that moves lead to, for one node after another. @type {number[]} */
  #targets = [];
  /** Where each node's targets begin. */
  #offsets = [0];

  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.size = data.distances.length;
    this.goals = new Set(data.goals);
    this.nodes = Array.from({ length: this.size }, (_, node) => node);
    this.starts = this.nodes.slice(0, data.levels[0]);
    this.start = this.stateAt(data.start);
    this.places = data.places.map(boxOf);
    this.scenes = data.scenes.map(([[across, down], backdrop]) => ({ across, down, backdrop: backdrop.map(boxOf) }));
    for (const node of this.nodes) {
      const cells = data.views[node][2];
      for (let n = 1; n < cells.length; n += 3) {
        const view = cells[n];
        if (view !== null) this.#targets.push(this.nodeOf(view));
      }
      this.#offsets.push(this.#targets.length);
    }
    this.moveCount = this.#targets.length;
    this.isImpossible = this.starts.every((start) => this.goalDistance(start).kind === "dead");
  }

  /** @param {number} view a node, or one of the extra views that follow the nodes @returns {State} */
  stateAt(view) {
    return { node: this.nodeOf(view), view, order: [] };
  }

  /** A view whose pieces have exchanged their names. @param {number} view @param {Map<string, string>} names @returns {State} */
  renamedState(view, names) {
    const state = this.stateAt(view);
    if ([...names].every(([before, after]) => before === after)) return state;
    const boxes = this.picture(state)?.boxes ?? [];
    const order = [...boxes.keys()];
    let shift = 0;
    boxes.forEach(({ label, isJoined }, index) => {
      // The further boxes of a shape have no label, and follow its first.
      if (!isJoined) shift = names.has(label) ? boxes.findIndex((other) => other.label === names.get(label)) - index : 0;
      order[index + shift] = index;
    });
    return { ...state, order };
  }

  /** @param {number} view */
  nodeOf(view) {
    return view < this.size ? view : this.data.extraViewNodes[view - this.size];
  }

  /** The nodes that a node's moves lead to. @param {number} node */
  successors(node) {
    return this.#targets.slice(this.#offsets[node], this.#offsets[node + 1]);
  }

  /** The nodes of the best path from a node, itself first. @param {number} node */
  route(node) {
    const nodes = [];
    for (let /** @type {number | null} */ view = node; view !== null; ) {
      nodes.push(this.nodeOf(view));
      const /** @type {Data["views"][0]} */ [, , moves, best] = this.data.views[view];
      view = best === null ? null : moves[3 * best + 1];
    }
    return nodes;
  }

  /** @param {number} node @returns {GoalDistance} */
  goalDistance(node) {
    if (!this.data.hasGoal) return { kind: "free", path: null, atLeast: null };
    if (this.data.obstruction !== null) return { kind: "dead", path: null, atLeast: null };
    const row = this.data.distances[node];
    const kind = this.goals.has(node) ? "goal" : "known";
    if (typeof row === "number") return { kind, path: { moves: row, cost: `${row}` }, atLeast: null };
    const path = row.path && { moves: row.path[0], cost: row.path[1] };
    return { kind: row.atLeast !== null ? "unknown" : path ? kind : "dead", path, atLeast: row.atLeast };
  }

  /** The greatest cost to a goal that is known. */
  farthest() {
    let most = 0n;
    for (const node of this.nodes) {
      const { kind, path } = this.goalDistance(node);
      if (kind === "known" && path && BigInt(path.cost) > most) most = BigInt(path.cost);
    }
    return most;
  }

  /** @param {State} state */
  label(state) {
    return renamed(this.data.views[state.view][0], this.#names(state));
  }

  /** @param {State} state @returns {Move[]} */
  moves(state) {
    const [, , cells, best] = this.data.views[state.view];
    const names = this.#names(state);
    return Array.from({ length: cells.length / 3 }, (_, n) => {
      const [action, view, order] = cells.slice(3 * n, 3 * n + 3);
      const [label, cost, gestures] = this.data.actions[action ?? 0];
      return {
        index: n,
        label: label.replace(WORDS, (word) => names.get(word) ?? word),
        cost,
        to: view === null ? null : this.#stateAfter(state, view, this.data.orders[order ?? 0]),
        isBest: n === best,
        gestures: gestures.map(([from, to]) => ({ from: this.places[from], to: this.places[to] })),
      };
    });
  }

  /** @param {State} state */
  picture({ view, order }) {
    return this.#picture(this.data.views[view][1], order);
  }

  get goalPicture() {
    return this.#picture(this.data.goalPicture, []);
  }

  /** @param {number[]} row @param {number[]} order @returns {Picture | null} */
  #picture([scene, ...indices], order) {
    if (scene === undefined) return null;
    const own = indices.map((index) => boxOf(this.data.boxes[index]));
    const boxes = own.map((box, n) => {
      const { x, y, width, height } = own[order[n]] ?? box;
      return { ...box, x, y, width, height };
    });
    return { ...this.scenes[scene], boxes };
  }

  /** @param {State} from @param {number} view @param {number[]} renaming @returns {State} */
  #stateAfter(from, view, renaming) {
    const order = from.order.length ? from.order.map((box) => renaming[box] ?? box) : renaming;
    return { node: this.nodeOf(view), view, order };
  }

  /** What each name in the view's labels stands for in this state. @param {State} state */
  #names({ view, order }) {
    const labels = this.data.views[view][1].slice(1).map((index) => this.data.boxes[index][5]);
    return new Map(order.map((box, n) => [labels[box], labels[n]]));
  }
}

/** @param {BoxRow} row @returns {Box} */
function boxOf([x, y, width, height, paint, label, isJoined]) {
  return { x, y, width, height, paint, label, isJoined };
}

/** A state's label with its pieces renamed, by the rule in `renaming.rs`.
 * @param {string} label @param {Map<string, string>} names */
function renamed(label, names) {
  if (!names.size) return label;
  /** @param {string} word */
  const byLetter = (word) => Array.from(word, (letter) => names.get(letter) ?? letter).join("");
  return label.replace(WORDS, (word) => names.get(word) ?? byLetter(word));
}
