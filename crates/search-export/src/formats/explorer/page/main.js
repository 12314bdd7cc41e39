// Connects the game to its two panes, the keyboard, the theme and the address.

import { button, element } from "explorer/base/dom.js";
import { ARROWS } from "explorer/base/gestures.js";
import { GraphPane } from "explorer/graph/pane.js";
import { Address, restoreGame, saveGame } from "explorer/model/address.js";
import { readData } from "explorer/model/data.js";
import { Game } from "explorer/model/game.js";
import { summary } from "explorer/model/messages.js";
import { Puzzle } from "explorer/model/puzzle.js";
import { PlayPane } from "explorer/play/pane.js";
import { complain } from "explorer/play/state-field.js";

/** The button that each key presses, if that is in sight. @type {Record<string, string | undefined>} */
const SHORTCUTS = {
  u: "undo", backspace: "undo", r: "reset", h: "hint", n: "step", s: "solve",
  w: "watch", escape: "search-stop", f: "fit", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out",
};

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const address = new Address();
setTheme();

const puzzle = new Puzzle(await readData());
if (puzzle.data.title) document.title = element("title").textContent = puzzle.data.title;
element("summary").textContent = summary(puzzle);
const game = new Game(puzzle);
const play = new PlayPane(game);
const graph = new GraphPane(game, address, (act) => play.asPlayer(act));

function setTheme() {
  const isDark = (address.get("theme") ?? (prefersDark.matches ? "dark" : "light")) === "dark";
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  button("theme").ariaPressed = `${isDark}`;
}

function changeTheme() {
  setTheme();
  graph.recolour();
}

/** Whether Space was taken when it went down. Some browsers press a button when it comes up. */
let isSpaceTaken = false;

/** @param {KeyboardEvent} event */
function onKey(event) {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const owner = event.key in ARROWS ? "input, select, dialog, .frontier" : "input[type=text], dialog";
  const isOwned = event.target instanceof Element && event.target.closest(owner);
  const action = event.defaultPrevented || hasModifier || isOwned ? undefined : actionOf(event.key);
  if (event.key === " ") isSpaceTaken = action !== undefined;
  if (!action) return;
  event.preventDefault();
  // A space that is held down would pause and run by turns.
  if (!(event.repeat && event.key === " ")) action();
}

/** While a search is watched, no key touches the game. @param {string} key @returns {(() => void) | undefined} */
function actionOf(key) {
  const { searches } = graph;
  const arrow = ARROWS[key];
  const id = SHORTCUTS[key.toLowerCase()];
  if (id) return button(id).offsetParent ? () => button(id).click() : undefined;
  if (searches.isOpen) {
    if (arrow?.x) return () => searches.stepBy(arrow.x);
    return key === " " ? () => searches.runOrPause() : undefined;
  }
  if (arrow) return () => play.moves.steer(arrow);
  if (key === " " && play.isSolving) return () => play.pause();
  return /^[1-9]$/.test(key) ? () => play.moves.playNumber(Number(key)) : undefined;
}

document.onkeydown = onKey;
document.onkeyup = (event) => {
  if (event.key === " " && isSpaceTaken) event.preventDefault();
};
prefersDark.onchange = changeTheme;
button("theme").onclick = () => {
  address.set({ theme: button("theme").ariaPressed === "true" ? "light" : "dark" });
  changeTheme();
};
address.subscribe(() => {
  changeTheme();
  graph.restoreLayout();
  play.asPlayer(() => complain(restoreGame(game, address)));
});
game.subscribe(() => saveGame(game, address));
element("page").ariaBusy = "false";
