// Reads and presses the page as a user would.

import assert from "node:assert/strict";
import { isReady } from "./browser.js";
/** @import { KeyInput, Page } from "puppeteer-core" */
/** @import { Point } from "explorer/base/geometry.js" */

/** @param {Page} page @param {string} selector */
export function textOf(page, selector) {
  return page.$eval(selector, (found) => /** @type {HTMLElement} */ (found).innerText);
}

/** @param {Page} page @param {string} selector */
export function isShown(page, selector) {
  return page.$eval(selector, (found) => found.checkVisibility());
}

/** @param {Page} page */
export function stateOn(page) {
  return page.$eval("#board", (board) => board.ariaLabel);
}

/** @param {Page} page @param {string} headline @param {string} detail */
export async function assertStatus(page, headline, detail) {
  assert.deepEqual([await textOf(page, "#remaining"), await textOf(page, "#detail")], [headline, detail]);
}

/** The box, in pixels, of the first element that matches and whose text begins so.
 * @param {Page} page @param {string} selector */
export function boxOf(page, selector, text = "") {
  return page.$$eval(selector, (all, text) => {
    const found = all.find(({ textContent }) => textContent?.startsWith(text));
    if (!found) throw new Error(`nothing reads ${text}`);
    const { x, y, width, height } = found.getBoundingClientRect();
    return { x, y, width, height, centre: { x: x + width / 2, y: y + height / 2 } };
  }, text);
}

/** Gives the point that lies so many units of the grid from a piece's centre.
 * @param {Page} page @param {string} piece its label */
export async function around(page, piece, selector = ".piece") {
  const { centre } = await boxOf(page, `#board ${selector}`, piece);
  const unit = await page.$eval("div#board", (board) => board.clientWidth / Number(board.style.getPropertyValue("--across")));
  return (x = 0, y = 0) => ({ x: centre.x + x * unit, y: centre.y + y * unit });
}

/** Clicks the buttons with these texts, in turn. @param {Page} page @param {string[]} texts */
export async function click(page, ...texts) {
  for (const text of texts) {
    const found = await page.evaluateHandle((text) => {
      const parts = [...document.querySelectorAll("button, button > span")];
      const match = parts.find(({ textContent }) => textContent?.startsWith(text));
      if (!match) throw new Error(`no button reads ${text}`);
      return match;
    }, text);
    await found.click();
  }
}

/** @param {Page} page @param {KeyInput[]} keys */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Pastes over the state's text. @param {Page} page @param {string} text */
export async function typeState(page, text) {
  await page.$eval("input#state", (field, text) => (field.focus(), (field.value = text)), text);
  await press(page, "Enter");
}

/** Changes the address, and waits until the page has followed. @param {Page} page @param {string} hash */
export async function goTo(page, hash) {
  await page.evaluate((hash) => new Promise((done) => ((onhashchange = () => done(null)), (location.hash = hash))), hash);
}

/** Opens the searches. @param {Page} page */
export async function watch(page) {
  await press(page, "w");
  await page.waitForSelector(".watching");
}

/** Gives a function that returns the texts that the graph has drawn last, each with its box and colour.
 * @param {Page} page */
export async function recordTexts(page) {
  const texts = await page.evaluateHandle(() => {
    /** @type {Map<string, {text: string, font: string, x: number, y: number, width: number, ink: string, isVeiled: boolean}>} */
    const texts = new Map();
    const { prototype } = CanvasRenderingContext2D;
    const { clearRect, fillRect, fillText } = prototype;
    prototype.clearRect = function (...box) {
      texts.clear();
      clearRect.apply(this, box);
    };
    prototype.fillRect = function (...box) {
      if (box[2] > 100) for (const drawn of texts.values()) drawn.isVeiled = true;
      fillRect.apply(this, box);
    };
    prototype.fillText = function (text, x, y, most) {
      const width = Math.min(this.measureText(text).width, most ?? Infinity);
      texts.set(`${text} ${x} ${y}`, { text, font: this.font, x, y, width, ink: `${this.fillStyle}`, isVeiled: false });
      fillText.call(this, text, x, y, most);
    };
    return texts;
  });
  return async () => {
    await drawn(page);
    return texts.evaluate((texts) => [...texts.values()]);
  };
}

/** Reloads once the address holds this. @param {Page} page @param {string} part */
export async function reload(page, part) {
  await page.evaluate(async (part) => {
    while (!location.hash.includes(part)) await new Promise(requestAnimationFrame);
  }, part);
  await page.reload();
  await isReady(page);
}

/** Waits until the page has drawn what it was asked to. @param {Page} page */
export function drawn(page) {
  return page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
}

/** Stops the page's clock, and returns a function that runs its repeating timers some times.
 * @param {Page} page */
export async function stopClock(page) {
  const timers = await page.evaluateHandle(() => {
    /** @type {Map<number, () => void>} */
    const timers = new Map();
    let last = 0;
    Object.assign(window, {
      setInterval: (/** @type {() => void} */ run) => (timers.set(++last, run), last),
      clearInterval: (/** @type {number} */ id) => timers.delete(id),
    });
    Object.defineProperty(Event.prototype, "timeStamp", { value: 0 });
    return timers;
  });
  return (/** @type {number} */ times) =>
    timers.evaluate((timers, times) => {
      for (let n = 0; n < times; n++) [...timers.values()].forEach((run) => run());
    }, times);
}

/** The count and the centre of the first visible canvas's pixels in one of the theme's colours.
 * @param {Page} page @param {string} name @returns {Promise<Point & {count: number}>} */
export async function pixelsOf(page, name) {
  await drawn(page);
  return page.$$eval("canvas", (canvases, name) => {
    const [canvas] = canvases.filter((canvas) => canvas.checkVisibility());
    const colour = getComputedStyle(canvas).getPropertyValue(`--${name}`).trim();
    const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    let [count, x, y] = [0, 0, 0];
    for (let n = 0; n < pixels.length / 4; n++) {
      if (pixels[4 * n] !== red || pixels[4 * n + 1] !== green || pixels[4 * n + 2] !== blue) continue;
      [count, x, y] = [count + 1, x + (n % canvas.width), y + Math.floor(n / canvas.width)];
    }
    const { left, top } = canvas.getBoundingClientRect();
    return { count, x: Math.round(left + x / (count || 1)), y: Math.round(top + y / (count || 1)) };
  }, name);
}
