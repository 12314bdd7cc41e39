// One search as it stands: on the graph or the map, in words, and as a table of its frontier.

import { create, element, part } from "explorer/base/dom.js";
import { clamp } from "explorer/base/geometry.js";
import { drawSearch } from "explorer/graph/overlay.js";
import { GraphView } from "explorer/graph/view.js";
import { numeral } from "explorer/model/messages.js";
import { Board } from "explorer/play/board.js";
import { shade } from "explorer/watch/shading.js";
/** @import { Renderer } from "explorer/graph/renderer.js" */
/** @import { Preview } from "explorer/graph/view.js" */
/** @import { Searches } from "explorer/model/data.js" */
/** @import { Search, TreeNode } from "explorer/model/search.js" */

/** The rest of a longer frontier is only counted. */
const MAX_ROWS = 100;
const MAX_MAP_ZOOM = 32;

export class Panel {
  /** @type {Search | undefined} */
  search;
  #shades = create("canvas");
  #mapZoom = 1;

  /** @param {Renderer} renderer @param {Preview} preview */
  constructor(renderer, preview) {
    const template = /** @type {HTMLTemplateElement} */ (element("panel"));
    this.root = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
    element("panels").append(this.root);
    this.renderer = renderer;
    this.view = new GraphView(/** @type {HTMLCanvasElement} */ (part(this.root, "canvas")), renderer, { preview });
    this.board = new Board(part(this.root, ".stage > div"));
    this.#shades.className = "shades";
  }

  /** @param {number} steps @param {Searches["cells"]} cells */
  show(steps, cells) {
    const { renderer, search } = this;
    if (!search) return;
    const { puzzle } = renderer;
    const progress = search.after(steps);
    const state = puzzle.stateAt(progress.current?.node ?? puzzle.starts[0]);
    const [picture, label] = [puzzle.picture(state), puzzle.label(state)];
    part(this.root, "h2").textContent = search.record.title;
    part(this.root, ".caption").textContent = progress.caption;
    part(this.root, ".stage").hidden = !picture && !label.includes("\n");
    this.board.show(picture, label);
    if (picture && cells.length) {
      shade(this.#shades, picture, cells, progress, renderer.palette);
      this.board.underlay(this.#shades);
    }
    part(this.root, "tbody").replaceChildren(...progress.frontier.slice(0, MAX_ROWS).map((node) => frontierRow(search, node)));
    const unlisted = progress.frontier.length - MAX_ROWS;
    part(this.root, ".unlisted").textContent = unlisted > 0 ? `and ${numeral(unlisted)} more` : "";
    this.view.show(state.node, (viewport) => drawSearch(renderer, viewport, progress));
  }

  /** The map scrolls once it is larger than its frame. @param {number} factor 0 shows it all */
  zoomMap(factor) {
    this.#mapZoom = clamp(this.#mapZoom * factor, 1, MAX_MAP_ZOOM);
    this.root.style.setProperty("--map-zoom", `${this.#mapZoom}`);
    this.board.root.querySelector(".hero")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

/** @param {Search} search @param {TreeNode} node */
function frontierRow(search, node) {
  const { g, h, f } = search.valuesOf(node);
  const label = search.puzzle.label(search.puzzle.stateAt(node.node));
  const row = create("tr");
  row.append(...[label, g, h ?? "–", f].map((text) => create("td", text)));
  row.classList.toggle("backward", node.isBackward);
  row.classList.toggle("block", label.includes("\n"));
  return row;
}
