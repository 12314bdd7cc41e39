// The page's elements. Text goes in only as text, never as markup.

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function button(id) {
  return /** @type {HTMLButtonElement} */ (element(id));
}

/** @param {string} id */
export function input(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/** @param {string} id */
export function select(id) {
  return /** @type {HTMLSelectElement} */ (element(id));
}

/** @param {HTMLElement} whole @param {string} selector */
export function part(whole, selector) {
  const found = whole.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** Makes a button copy some text, and then show that it has. @param {HTMLButtonElement} copy @param {() => string} text */
export function connectCopy(copy, text) {
  copy.classList.remove("on");
  copy.onclick = () => {
    // Unlike `navigator.clipboard`, this works without TLS and in a notebook's frame.
    const field = Object.assign(create("textarea"), { value: text(), readOnly: true, className: "unseen" });
    copy.after(field);
    field.select();
    copy.classList.toggle("on", document.execCommand("copy"));
    field.remove();
    copy.focus();
  };
}

/** Fills a group with buttons of which one at a time is pressed, and returns them.
 * @template T @param {HTMLElement} group @param {T[]} items
 * @param {(item: T) => (string | Node)[]} content @param {(item: T) => void} choose */
export function fillChoices(group, items, content, choose) {
  const buttons = items.map((item) => {
    const choice = create("button");
    choice.append(...content(item));
    choice.onclick = () => {
      for (const other of buttons) other.ariaPressed = `${other === choice}`;
      choose(item);
    };
    return choice;
  });
  group.replaceChildren(...buttons);
  return buttons;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 */
export function create(tag, text = "") {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("the browser cannot draw on a canvas");
  return context;
}
