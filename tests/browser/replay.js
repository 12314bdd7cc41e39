// Plays moves on a page, and prints as JSON what it shows before and after each, so that
// `tests/explorer.rs` can compare that with the puzzle's own rules:
//
//     node replay.js PAGE WAY[,WAY] [MOVE...]

import assert from "node:assert/strict";
import { browser, withPage } from "./browser.js";
/** @import { KeyInput, Page } from "puppeteer-core" */

/** The ways to choose the n-th move. @type {Record<string, (page: Page, n: number) => Promise<void>>} */
const WAYS = {
  clicks: (page, n) => page.click(`#moves > :nth-child(${n})`),
  keys: async (page, n) => {
    if (n <= 9) return page.keyboard.press(/** @type {KeyInput} */ (`${n}`));
    while (!(await page.$(`#moves > :nth-child(${n}):focus`))) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
  },
};

function snapshot() {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  /** @param {string} selector */
  const texts = (selector) => all(selector).map((found) => found.textContent ?? "");
  const boxes = all("#board > :not(.outline, .place, .backdrop)").map(({ style, textContent }) => {
    const place = ["x", "y", "width", "height"].map((name) => Number(style.getPropertyValue(`--${name}`)));
    return [...place, textContent];
  });
  const [title, summary, remaining] = ["h1", "#summary", "#remaining"].flatMap(texts);
  const state = document.querySelector("input")?.value;
  return { title, summary, state, remaining, boxes, moves: texts("#moves span") };
}

const [file, ways, ...moves] = process.argv.slice(2);
/** @type {ReturnType<typeof snapshot>[][]} */
const games = [];
try {
  for (const way of ways.split(",")) {
    await withPage(file, async (page) => {
      const snapshots = [await page.evaluate(snapshot)];
      for (const move of moves) {
        const open = snapshots[snapshots.length - 1].moves;
        assert.ok(open.includes(move), `${move} is not among ${open}`);
        await WAYS[way](page, open.indexOf(move) + 1);
        snapshots.push(await page.evaluate(snapshot));
      }
      games.push(snapshots);
    });
  }
} finally {
  await browser.close();
}
// Every way must show the same.
for (const game of games) assert.deepEqual(game, games[0]);
console.log(JSON.stringify(games[0]));
