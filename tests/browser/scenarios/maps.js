// Mazes, Sokoban levels and places with positions.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { around, boxOf, pixelsOf, press, stateOn, stopClock, textOf, watch } from "../page.js";
import { POINTERS, stroke } from "../pointers.js";
import { scenario } from "../scenario.js";
/** @import { Page } from "puppeteer-core" */

const MAZE = "grid --file maze.txt";
const LEVEL = "sokoban --file level.xsb";

/** The cells that are shaded blue, as `x,y`, from the lightest to the darkest. @param {Page} page */
function expandedCells(page) {
  return page.$eval("canvas.shades", (canvas) => {
    const { width, height } = canvas;
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
    const blue = [...Array(width * height).keys()].filter((n) => pixels[4 * n + 2] > Math.max(pixels[4 * n], pixels[4 * n + 1]));
    return blue.sort((a, b) => pixels[4 * a + 3] - pixels[4 * b + 3]).map((n) => `${n % width},${Math.floor(n / width)}`);
  });
}

for (const instance of [MAZE, LEVEL]) {
  scenario("a search shades the cells that it expands, in order", instance, async (page) => {
    const tick = await stopClock(page);
    await watch(page);
    await page.select("#speed", "1");
    const cells = new Set();
    for (let step = 0; step < 5; step++) {
      await tick(1);
      // The first pair of numbers in a label is the walker's cell.
      cells.add(/\d+,\d+/.exec(await textOf(page, ".caption"))?.[0]);
    }
    assert.ok(cells.size > 2);
    assert.deepEqual(await expandedCells(page), [...cells]);
    assert.ok(await page.$eval(".shades", (shades) => shades.clientWidth > 500));
  });
}

scenario("a walker goes by arrows, and by a drag along a corridor", MAZE, async (page) => {
  await press(page, "ArrowUp", "ArrowRight");
  assert.equal(await stateOn(page), "2,1");
  const at = await around(page, "", ".hero");
  await stroke(POINTERS.mouse(page), at(), at(3, 0));
  assert.equal(await stateOn(page), "5,1");
  assert.equal(await textOf(page, "#detail"), "4 moves played");
});

scenario("the box that is dragged is the one that is pushed", LEVEL, async (page) => {
  const at = await around(page, "", ".hero");
  await stroke(POINTERS.mouse(page), at(1, 1), at(3, 1));
  assert.equal(await stateOn(page), "player 3,3 boxes 2,2 4,3");
  await stroke(POINTERS.mouse(page), at(1, 0));
  await stroke(POINTERS.mouse(page), at(1, 1));
  assert.equal(await stateOn(page), "player 2,2 boxes 2,3 4,3");
});

scenario("places lie at their own positions", "route --file roads.csv --positions positions.csv --from Home --to Town", async (page) => {
  const town = await pixelsOf(page, "goal");
  // Town is the place farthest to the right, 5 units from the middle of the map.
  const unit = (town.x - (await boxOf(page, "#map")).centre.x) / 5;
  for (const [name, x, y] of readFileSync("positions.csv", "utf8").trim().split("\n").map((line) => line.split(","))) {
    await page.mouse.click(town.x + (Number(x) - 9) * unit, town.y - (Number(y) - 1) * unit);
    assert.equal(await stateOn(page), name);
  }
});
