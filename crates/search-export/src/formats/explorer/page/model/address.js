// Keeps the game and the reader's choices after the `#` of the address, to survive a reload and to
// be shared.

/** @import { Game } from "explorer/model/game.js" */

/** @typedef {"state" | "from" | "moves" | "solution" | "layout" | "theme"} Key */

/** The least time, in milliseconds, between two writes. Safari refuses over 100 in 30 seconds. */
const WRITE_INTERVAL = 350;

export class Address {
  #values = new URLSearchParams(location.hash.slice(1));
  #timer = 0;

  /** @param {Key} key */
  get(key) {
    return this.#values.get(key);
  }

  /** An empty value removes its key. @param {Partial<Record<Key, string>>} values */
  set(values) {
    for (const [key, value] of Object.entries(values)) {
      if (value) this.#values.set(key, value);
      else this.#values.delete(key);
    }
    if (!this.#timer) this.#write();
  }

  /** Calls `restore` now, and whenever the reader changes the address. @param {() => void} restore */
  subscribe(restore) {
    addEventListener("hashchange", ({ newURL }) => {
      // A write that was waiting may already have put the old address back.
      this.#values = new URLSearchParams(new URL(newURL).hash.slice(1));
      restore();
    });
    restore();
  }

  #write() {
    const hash = `${this.#values}`;
    this.#timer = 0;
    if (hash === location.hash.slice(1)) return;
    // In a notebook's frame, a relative address would be read against the notebook's own.
    history.replaceState(null, "", new URL(`#${hash}`, location.href));
    this.#timer = window.setTimeout(() => this.#write(), WRITE_INTERVAL);
  }
}

/** @param {Game} game @param {Address} address */
export function saveGame({ puzzle, position, run, canReset, showsSolution }, address) {
  address.set({
    state: canReset ? puzzle.label(position.state) : "",
    from: position.origin.view === puzzle.start.view ? "" : `${position.origin.view}`,
    moves: run.flatMap(({ move }) => move?.index ?? []).join("."),
    solution: showsSolution && puzzle.data.hidesSolution ? "shown" : "",
  });
}

/** The moves are trusted only if they lead to the state, since the file may now hold another puzzle.
 * Returns what to tell the reader if the address names no state of the page.
 * @param {Game} game @param {Address} address */
export function restoreGame(game, address) {
  const { puzzle } = game;
  const label = address.get("state");
  const view = Number(address.get("from") ?? puzzle.start.view);
  const origin = view in puzzle.data.views ? puzzle.stateAt(view) : puzzle.start;
  const indices = address.get("moves")?.split(".").map(Number) ?? [];
  const reached = indices.reduce((state, index) => puzzle.moves(state)[index]?.to ?? state, origin);
  if (address.get("solution") === "shown") game.revealSolution();

  if (label === puzzle.label(reached)) {
    game.jump(origin, indices);
    return "";
  }
  const found = label === null ? puzzle.start : game.lookup.find(label);
  game.jump(typeof found === "string" ? puzzle.start : found);
  return typeof found === "string" ? `The address asks for ${label}. ${found}` : "";
}
