// The graph's pane: the game's view or the searches', their buttons, and the card that shows the state
// under the pointer.

import { button, element, fillChoices } from "explorer/base/dom.js";
import { showLegend } from "explorer/graph/legend.js";
import { drawPlayer } from "explorer/graph/overlay.js";
import { readPalette } from "explorer/graph/palette.js";
import { Renderer } from "explorer/graph/renderer.js";
import { GraphView } from "explorer/graph/view.js";
import { remaining } from "explorer/model/messages.js";
import { Board } from "explorer/play/board.js";
import { SearchPlayer } from "explorer/watch/player.js";
/** @import { Preview } from "explorer/graph/view.js" */
/** @import { Address } from "explorer/model/address.js" */
/** @import { Game } from "explorer/model/game.js" */
/** @import { Puzzle } from "explorer/model/puzzle.js" */

const ZOOM_STEP = 1.8;
/** The pixels between the pointer and the card. */
const CARD_GAP = 18;

export class GraphPane {
  #renderer;
  #views;
  #layoutButtons;

  /** @param {Game} game @param {Address} address @param {(act: () => void) => void} asPlayer */
  constructor(game, address, asPlayer) {
    const { puzzle } = game;
    const renderer = new Renderer(puzzle);
    const preview = createCard(puzzle);
    const canvas = /** @type {HTMLCanvasElement} */ (element("map"));
    const view = new GraphView(canvas, renderer, { preview, visit: (node) => asPlayer(() => game.visit(node)) });
    this.address = address;
    this.searches = new SearchPlayer(renderer, preview);
    this.#renderer = renderer;
    this.#views = [view, ...this.searches.panels.map((panel) => panel.view)];

    const { layouts } = puzzle.data;
    this.#layoutButtons = fillChoices(element("layouts"), layouts, ({ name }) => [name], (layout) => {
      address.set({ layout: layout === layouts[0] ? "" : layout.name });
      renderer.layOut(layout.coordinates);
      for (const each of this.#views) each.reset();
      this.searches.frame();
    });
    this.restoreLayout();
    showLegend(renderer, (node) => asPlayer(() => game.jump(puzzle.stateAt(node))));

    /** @param {number} factor */
    const zoom = (factor) => (this.searches.isOpen ? this.searches : view).zoom(factor);
    button("zoom-in").onclick = () => zoom(ZOOM_STEP);
    button("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
    button("fit").onclick = () => zoom(0);
    button("watch").onclick = () => asPlayer(() => this.searches.toggle());
    game.subscribe(() => {
      const { node } = game.state;
      const player = { trail: game.run.map(({ state }) => state.node), route: puzzle.route(node), options: puzzle.successors(node) };
      view.show(node, (viewport, marker) => drawPlayer(renderer, viewport, player, marker));
      view.follow();
    });
  }

  recolour() {
    this.#renderer.palette = readPalette();
    for (const view of this.#views) view.repaint();
    this.searches.redraw();
  }

  restoreLayout() {
    const buttons = this.#layoutButtons;
    const wanted = buttons.find(({ textContent }) => textContent === this.address.get("layout")) ?? buttons[0];
    if (wanted.ariaPressed !== "true") wanted.click();
  }
}

/** @param {Puzzle} puzzle @returns {Preview} */
function createCard(puzzle) {
  const card = element("preview");
  const board = new Board(element("preview-board"));
  return (node, at) => {
    card.hidden = node === null;
    if (node === null) return;
    const state = puzzle.stateAt(node);
    board.show(puzzle.picture(state), puzzle.label(state));
    element("preview-text").textContent = remaining(puzzle, node);
    /** @param {number} pointer @param {number} size @param {number} room */
    const beside = (pointer, size, room) => Math.max(pointer < room / 2 ? pointer + CARD_GAP : pointer - CARD_GAP - size, 0);
    card.style.left = `${beside(at.x, card.offsetWidth, innerWidth)}px`;
    card.style.top = `${beside(at.y, card.offsetHeight, innerHeight)}px`;
  };
}
