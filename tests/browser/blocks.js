// Checks that labels of several lines stay blocks in a fixed-width font, on the page that
// `tests/explorer.rs` writes for a marker that moves on a board of two rows:
//
//     node blocks.js PAGE

import assert from "node:assert/strict";
import { browser, withPage } from "./browser.js";
import { press, recordTexts, stateOn, stopClock, textOf, typeState, watch } from "./page.js";
/** @import { Page } from "puppeteer-core" */

/** @param {Page} page @param {string} selector @param {string} label */
async function assertBlock(page, selector, label) {
  assert.equal(await textOf(page, selector), label);
  const style = await page.$eval(selector, (found) => ["font-family", "text-align"].map((name) => getComputedStyle(found).getPropertyValue(name)));
  assert.match(style.join(), /monospace,left$/, selector);
}

await withPage(process.argv[2], async (page) => {
  await assertBlock(page, "#board", "|i  |\n|   |");
  await assertBlock(page, "#goal-text", "reach\n|   |\n|  i|");

  const drawnTexts = await recordTexts(page);
  await press(page, "f");
  const lines = await drawnTexts();
  const top = lines.find(({ text }) => text === "|i  |");
  assert.ok(top && lines.every(({ font, width }) => font.includes("monospace") && Math.abs(width - top.width) < 0.5));
  assert.ok(lines.some(({ text, x, y }) => text === "|   |" && x === top.x && y > top.y && y < top.y + 20));

  // In such a label a space is a cell, so none is skipped.
  await typeState(page, "| i| |   |");
  assert.equal(await stateOn(page), "|i  |\n|   |");
  await typeState(page, "| i | |   |");
  assert.equal(await stateOn(page), "| i |\n|   |");

  const tick = await stopClock(page);
  await watch(page);
  await tick(1);
  // The page was written with these two strategies, so it opens with them.
  assert.deepEqual(await page.$$eval(".panel h2", (all) => all.map(({ textContent }) => textContent)), ["Depth-limited to 1", "Breadth-first"]);
  await assertBlock(page, ".stage > div", "|i  |\n|   |");
  await assertBlock(page, "td", "| i |\n|   |");
}).finally(() => browser.close());
