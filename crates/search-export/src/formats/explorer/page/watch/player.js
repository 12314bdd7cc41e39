// Replays one recorded search, or two side by side, under the reader's control.
//
// The searches have views of their own, so nothing in them touches the game. Closing them keeps their
// step and their zoom.

import { button, element, fillChoices, input, select } from "explorer/base/dom.js";
import { Ticker } from "explorer/base/ticker.js";
import { readSearches } from "explorer/model/data.js";
import { counted, numeral } from "explorer/model/messages.js";
import { Search } from "explorer/model/search.js";
import { Panel } from "explorer/watch/panel.js";
/** @import { Renderer } from "explorer/graph/renderer.js" */
/** @import { Preview } from "explorer/graph/view.js" */
/** @import { Searches, SearchRecord } from "explorer/model/data.js" */

/** In steps a second. */
const SPEEDS = [1, 2, 5, 20, 100, 500, 2000, 10_000];
/** Until the reader picks a speed, it is the lowest that ends the search in this many seconds. */
const SEARCH_TIME = 20;
/** The least time, in milliseconds, between two drawings. */
const MIN_PAUSE = 50;

export class SearchPlayer {
  isOpen = false;
  /** @type {Searches} */
  #searches = { chosen: 0, cells: [], records: [] };
  /** @type {Promise<void> | undefined} */
  #loading;
  /** The strategy of each panel. */
  #menus = [select("strategy"), select("rival")];
  #speed = select("speed");
  #isSpeedChosen = false;
  #position = input("search-position");
  #ticker = new Ticker((isRunning) => {
    button("search-play").classList.toggle("on", isRunning);
    button("search-play").ariaLabel = isRunning ? "Pause the search" : "Run the search";
    for (const caption of document.querySelectorAll(".caption")) caption.ariaLive = isRunning ? "off" : "polite";
  });

  /** @param {Renderer} renderer @param {Preview} preview */
  constructor(renderer, preview) {
    this.puzzle = renderer.puzzle;
    this.panels = this.#menus.map(() => new Panel(renderer, preview));
    this.panels[0].view.pairWith(this.panels[1].view);
    this.#speed.append(...SPEEDS.map((speed) => new Option(`${numeral(speed)}/s`, `${speed}`)));
    this.#speed.onchange = () => {
      this.#isSpeedChosen = true;
      if (this.#ticker.isRunning) this.#run();
    };
    for (const menu of this.#menus) menu.onchange = () => this.#choose();
    this.#position.oninput = () => this.stepBy(0);
    button("search-back").onclick = () => this.stepBy(-1);
    button("search-step").onclick = () => this.stepBy(1);
    button("search-play").onclick = () => this.runOrPause();
    button("search-stop").onclick = () => this.toggle();
  }

  async toggle() {
    await (this.#loading ??= this.#load());
    this.isOpen = element("page").classList.toggle("watching");
    button("watch").ariaPressed = `${this.isOpen}`;
    button(this.isOpen ? "search-play" : "watch").focus();
    if (!this.isOpen) this.#ticker.stop();
    else if (this.panels[0].search) this.redraw();
    else this.#choose();
  }

  runOrPause() {
    if (this.#ticker.isRunning) this.#ticker.stop();
    else this.#run();
  }

  /** Pauses, this many steps on. @param {number} steps */
  stepBy(steps) {
    this.#ticker.stop();
    this.#show(this.#steps + steps);
  }

  /** @param {number} factor 0 shows it all */
  zoom(factor) {
    if (element("page").classList.contains("on-map")) this.panels.forEach((panel) => panel.zoomMap(factor));
    else this.panels[0].view.zoom(factor);
  }

  redraw() {
    this.#show(this.#steps);
  }

  /** Fills the views with the part of the graph that the searches meet, unless the reader has moved them. */
  frame() {
    this.panels[0].view.frame(this.panels.flatMap(({ search }) => search?.reached ?? []));
  }

  get #steps() {
    return this.#position.valueAsNumber;
  }

  get #isAtEnd() {
    return this.#steps === Number(this.#position.max);
  }

  async #load() {
    this.#searches = await readSearches();
    const { chosen, cells, records } = this.#searches;
    for (const menu of this.#menus) menu.append(...records.map(optionOf));
    if (chosen > 1) this.#menus[1].value = records[1].name;
    if (!cells.length) return;
    const [onMap] = fillChoices(element("scenes"), ["Map", "Graph"], (name) => [name], (name) => {
      element("page").classList.toggle("on-map", name === "Map");
      this.frame();
    });
    onMap.click();
  }

  /** Shows the strategies of the menus at the same step, or from the start if the last ones had ended. */
  #choose() {
    const hadEnded = this.#isAtEnd;
    this.panels.forEach((panel, n) => {
      const record = this.#searches.records.find(({ name }) => name === this.#menus[n].value);
      if (record !== panel.search?.record) panel.search = record && new Search(this.puzzle, record);
      panel.root.hidden = !record;
    });
    element("panels").classList.toggle("paired", !this.panels[1].root.hidden);
    element("key-backward").hidden = !this.panels.some(({ search }) => search?.hasTwoEnds);
    const length = Math.max(...this.panels.map(({ search }) => search?.length ?? 0));
    const fitting = SPEEDS.find((speed) => length <= speed * SEARCH_TIME) ?? SPEEDS.at(-1);
    if (!this.#isSpeedChosen) this.#speed.value = `${fitting}`;
    this.#position.max = `${length}`;
    this.#show(hadEnded ? 0 : this.#steps);
    this.frame();
    if (hadEnded || this.#ticker.isRunning) this.#run();
  }

  /** Goes on from the current step, or begins again if that is the last. */
  #run() {
    const speed = Number(this.#speed.value);
    const pause = Math.max(1000 / speed, MIN_PAUSE);
    let next = this.#isAtEnd ? 0 : this.#steps;
    this.#ticker.start(pause, () => {
      this.#show(next);
      next += Math.round((speed * pause) / 1000);
      return !this.#isAtEnd;
    });
  }

  /** @param {number} steps which the slider keeps within bounds */
  #show(steps) {
    this.#position.valueAsNumber = steps;
    for (const panel of this.panels) panel.show(this.#steps, this.#searches.cells);
  }
}

/** @param {SearchRecord} record */
function optionOf({ name, title, lacks, steps, ending }) {
  if (lacks) return Object.assign(new Option(`${title}: needs ${lacks}`, name), { disabled: true });
  return new Option(`${title}: ${ending.kind === "goesOn" ? "over " : ""}${counted(steps.length, "step")}`, name);
}
