// The JSON that `data.rs` and `searches.rs` put in the page, compressed.

import { element } from "explorer/base/dom.js";

/**
 * @typedef {[x: number, y: number, width: number, height: number, paint: string, label: string, isJoined: boolean]} BoxRow
 */

/**
 * @typedef {object} Data
 * @property {string} title
 * @property {boolean} isCut
 * @property {boolean} hasCosts
 * @property {number} costDecimals A cost is a whole number, shown with this many digits after the point.
 * @property {boolean} hasStandIns
 * @property {boolean} hidesSolution
 * @property {{instructions: string, hasOneLetterCells: boolean, synonyms: [typed: string, meant: string][]}} usage
 * @property {boolean} hasGoal False if the instance asks for nothing; true even if its goal is out of reach.
 * @property {string | null} goalText
 * @property {number[]} goalPicture
 * @property {string | null} obstruction A proof that no goal can be reached.
 * @property {number[]} levels The number of nodes at each depth. Nodes are in order of depth.
 * @property {number} start
 * @property {number[]} goals
 * @property {[nodes: number[], moves: number] | null} hardest
 * @property {(number | {path: [number, string] | null, atLeast: string | null})[]} distances
 * @property {number} grid
 * @property {{name: string, coordinates: number[]}[]} layouts
 * @property {[label: string, picture: number[], moves: (number | null)[], best: number | null][]} views
 * @property {number[]} extraViewNodes
 * @property {[size: [across: number, down: number], backdrop: BoxRow[]][]} scenes
 * @property {BoxRow[]} boxes
 * @property {BoxRow[]} places Those of gestures.
 * @property {[label: string, cost: string, gestures: [from: number, to: number][]][]} actions
 * @property {number[][]} orders
 */

/**
 * @typedef {object} Searches
 * @property {number} chosen How many of the first records were asked for by name.
 * @property {([x: number, y: number] | null)[]} cells The cell that each node stands on; empty unless there is a map.
 * @property {SearchRecord[]} records
 */

/**
 * The nodes of its search tree are numbered in the order of their rows. `node` and `expanded` are differences
 * from the one before, and `dropped` from `expanded`.
 * @typedef {object} SearchRecord
 * @property {string} name As `--strategy` takes it.
 * @property {string} title
 * @property {string | null} lacks What the puzzle would need for it. If it lacks something, the record ends here.
 * @property {boolean} hasStack Whether the newest nodes come first in the frontier, and not those of least rank.
 * @property {[expanded: number, starts: NodeRow[], children: NodeRow[], dropped: number[]][]} steps
 * @property {[g: string, h: string | null, f: string, rank: number, isBackward: boolean][]} values Only f has its decimal point in place.
 * @property {{kind: "goal", cost: string, path: number[]} | {kind: "noGoal" | "gaveUp" | "goesOn"}} ending
 */

/** @typedef {[node: number, values: number]} NodeRow */

/** @returns {Promise<Data>} */
export function readData() {
  return decompress("data");
}

/** These are apart from the rest, so that the page opens without them. @returns {Promise<Searches>} */
export function readSearches() {
  return decompress("searches");
}

/** @param {string} id an element that holds gzip as base64 */
function decompress(id) {
  const binary = atob(element(id).textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let n = 0; n < bytes.length; n++) bytes[n] = binary.charCodeAt(n);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}
