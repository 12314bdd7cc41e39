// The graph's pane: the map, with its layouts, legend, zoom and the search to watch.

import { Board } from "./board.js";
import { button, create, element } from "./dom.js";
import { GraphMap } from "./map.js";
import { clamp } from "./measure.js";
import { Painter } from "./painter.js";
import { TONE } from "./palette.js";
import { Ticker } from "./ticker.js";
import { counted, progress, remaining } from "./words.js";
/** @import { Point } from "./measure.js" */
/** @import { Puzzle } from "./puzzle.js" */

const ZOOM_STEP = 1.8;
/** About how long, in milliseconds, a whole search is shown for; and the bounds on one step. */
const SEARCH_TIME = 12_000;
const [BRIEFEST_STEP, LONGEST_STEP] = [50, 700];

/** @param {Puzzle} puzzle @param {(node: number) => void} visit */
export function openPane(puzzle, visit) {
  const painter = new Painter(puzzle);
  const canvas = /** @type {HTMLCanvasElement} */ (element("map"));
  const map = new GraphMap(canvas, painter, { visit, peek: peeker(puzzle) });
  offerLayouts(puzzle, map);
  showLegend(painter);
  button("zoom-in").onclick = () => map.zoom(ZOOM_STEP);
  button("zoom-out").onclick = () => map.zoom(1 / ZOOM_STEP);
  button("fit").onclick = () => map.fit();
  return { map, search: offerSearch(puzzle, map) };
}

/** @param {Puzzle} puzzle @param {GraphMap} map */
function offerLayouts(puzzle, map) {
  const choices = puzzle.data.layouts.map(({ name, places }) => {
    const choice = create("button", name);
    choice.onclick = () => {
      for (const other of choices) other.ariaPressed = `${other === choice}`;
      map.layOut(places);
    };
    return choice;
  });
  element("layouts").append(...choices);
  choices[0].click();
}

/** @param {Painter} painter */
function showLegend({ puzzle, tones, farthest }) {
  element("key-goal").hidden = !tones.includes(TONE.goal);
  element("key-dead").hidden = !tones.includes(TONE.dead);
  element("key-unknown").hidden = !tones.includes(TONE.unknown);
  element("key-ramp").hidden = !farthest;
  const distance = puzzle.data.hasCosts ? `cost ${farthest}` : counted(`${farthest}`, "move");
  element("farthest").textContent = distance;
}

/** @param {Puzzle} puzzle @param {GraphMap} map */
function offerSearch(puzzle, map) {
  const { levels } = puzzle.data;
  const search = new Ticker((isRunning) => {
    button("watch").ariaPressed = `${isRunning}`;
    [element("search").hidden, element("legend").hidden] = [!isRunning, isRunning];
    if (isRunning) map.fit();
    else map.light(null);
  });
  const pause = clamp(SEARCH_TIME / levels.length, BRIEFEST_STEP, LONGEST_STEP);
  const stride = Math.max(Math.round((levels.length * pause) / SEARCH_TIME), 1);
  button("watch").onclick = () => {
    let [depth, found] = [0, 0];
    search.toggle(pause, () => {
      const widths = levels.slice(depth, depth + stride);
      if (!widths.length) return false;
      const before = found;
      for (const width of widths) [depth, found] = [depth + 1, found + width];
      map.light([before, found]);
      element("search").textContent = progress(puzzle, depth - 1, found);
      return true;
    });
  };
  return search;
}

/** Shows the state under the pointer on a card beside it. @param {Puzzle} puzzle */
function peeker(puzzle) {
  const [card, pane] = [element("peek"), element("graph")];
  const board = new Board(element("peek-board"), puzzle);
  return (/** @type {number | null} */ node, /** @type {Point} */ at) => {
    card.hidden = node === null;
    if (node === null) return;
    board.show(puzzle.stateAt(node));
    element("peek-text").textContent = puzzle.outlook(node).kind === "goal" ? "Goal" : remaining(puzzle, node);
    /** @param {number} pointer @param {number} size @param {number} room */
    const beside = (pointer, size, room) => `${Math.max(pointer + (pointer < room / 2 ? 18 : -18 - size), 0)}px`;
    card.style.left = beside(at.x, card.offsetWidth, pane.clientWidth);
    card.style.top = beside(at.y, card.offsetHeight, pane.clientHeight);
  };
}
