// The current state as text: to copy, or to type over and go to another.

import { button, connectCopy, element, input } from "explorer/base/dom.js";
import { oneLine } from "explorer/model/lookup.js";
/** @import { Game } from "explorer/model/game.js" */

/** @param {Game} game @param {() => void} onEdit */
export function connectStateField(game, onEdit) {
  const field = input("state");
  const label = () => game.puzzle.label(game.state);

  function show() {
    field.value = oneLine(label());
    field.readOnly = !game.showsSolution;
    button("copy").classList.remove("on");
  }

  element("state-form").onsubmit = (event) => {
    event.preventDefault();
    if (field.value === oneLine(label())) return field.blur();
    const found = game.lookup.find(field.value);
    if (typeof found === "string") return complain(found);
    if (game.puzzle.label(found) !== label()) game.jump(found);
    field.blur();
  };
  field.onfocus = () => {
    onEdit();
    field.select();
  };
  field.oninput = () => complain("");
  field.addEventListener("keydown", (event) => event.key === "Escape" && field.blur());
  field.onblur = () => document.hasFocus() && show();
  addEventListener("pointerdown", () => complain(""));
  connectCopy(button("copy"), label);
  game.subscribe(() => {
    show();
    complain("");
  });
}

/** Says why some text led to no state, until the next move or click. @param {string} message */
export function complain(message) {
  element("complaint").textContent = message;
}
