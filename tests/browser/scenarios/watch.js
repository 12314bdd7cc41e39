// The replay of a search.

import assert from "node:assert/strict";
import axe from "axe-core";
import { isShown, pixelsOf, press, recordTexts, stopClock, textOf, watch } from "../page.js";
import { linesOf, scenario } from "../scenario.js";

const ROADS = "route --file roads.csv --estimates estimates.csv --from Home --to Town";

scenario("a search can be paused, stepped, sped up and stopped", "pots 3 5 4", async (page) => {
  const tick = await stopClock(page);
  await watch(page);
  assert.equal(await textOf(page, ".caption"), "The frontier holds 1 node.");
  await tick(1);
  await press(page, " ");
  await tick(5);
  const first = "Step 1 expands (0,0), with g = 0, f = 0. The frontier holds 2 nodes.";
  assert.equal(await textOf(page, ".caption"), first);
  assert.ok((await pixelsOf(page, "route")).count > 0 && (await pixelsOf(page, "node")).count > 0);
  await page.click("#search-step");
  assert.match(await textOf(page, ".caption"), /^Step 2 expands \(3,0\), with g = 1,/);
  await press(page, "ArrowLeft");
  assert.equal(await textOf(page, ".caption"), first);

  await page.select("#speed", "100");
  await page.click("#search-play");
  await tick(1);
  assert.match(await textOf(page, ".caption"), /^Step 6 /);
  await tick(5);
  assert.match(await textOf(page, ".caption"), /It finds a goal in 6 moves\.$/);
  await page.click("#search-stop");
  assert.ok(await isShown(page, "#legend"));
  assert.ok((await pixelsOf(page, "goal")).count > 0);
});

const INFORMED = "greedy astar idastar wastar:2";

for (const [instance, strategies] of /** @type {[string, string][]} */ ([
  [ROADS, `bfs dfs dls:2 ids ucs bidirectional ${INFORMED} beam:2`],
  ["tiles 4,1,2/5,0,3 --heuristic misplaced", `bfs dfs dls:5 ids ucs bidirectional ${INFORMED} beam:2`],
  ["pots --pots 3,5 --start 0,0 --start 1,1 --start 0,2 --goal 3,4 --cost litres", "bfs dfs dls:3 ids ucs beam:2"],
])) {
  scenario("each strategy has the steps and the frontiers that the command line lists", instance, async (page) => {
    await stopClock(page);
    await watch(page);
    assert.deepEqual(await page.$$eval("#strategy option:enabled", (all) => all.map(({ value }) => value)), strategies.split(" "));
    for (const strategy of strategies.split(" ")) {
      await page.select("#strategy", strategy);
      const shown = await page.$eval("input#search-position", (slider) => Array.from({ length: Number(slider.max) }, (_, before) => {
        slider.valueAsNumber = before + 1;
        slider.dispatchEvent(new Event("input"));
        const caption = document.querySelector(".caption")?.textContent ?? "";
        const [, step, state, g, h = "-", f] = /Step (\d+) expands (.*?)(?: backwards)?, with g = (.*?)(?:, h = (.*?))?, f = (.*?)\. /.exec(caption) ?? [];
        const frontier = [...(document.querySelector("tbody")?.rows ?? [])].map(({ cells }) => `${cells[0].textContent} [${cells[3].textContent}]`);
        return [step, state, g, h, f, frontier.join("  ")].join("\t").trimEnd();
      }));
      assert.deepEqual(shown, linesOf("steps", `${instance} --strategy ${strategy}`).map((line) => line.trimEnd()), strategy);
    }
  });
}

scenario("two searches run side by side, and one that is not the best says so", ROADS, async (page) => {
  assert.equal(await textOf(page, "#remaining"), "3 moves to go, cost 3.45");
  const tick = await stopClock(page);
  await watch(page);
  await page.select("#rival", "astar");
  await tick(1);
  assert.equal(await textOf(page, ".panel:last-child tbody"), "Ford\t1\t1\t2\nMill\t1.2\t2.25\t3.45\nFarm\t0.5\t3.5\t4");
  await tick(10);
  assert.match(await textOf(page, ".panel:first-child .caption"), /It finds a goal in 2 moves, cost 5\.05, where cost 3\.45 would do\.$/);
  assert.match(await textOf(page, ".panel:last-child .caption"), /It finds a goal in 3 moves, cost 3\.45\.$/);
  const [left, right] = await page.$$eval(".panel canvas", (all) => all.map((canvas) => canvas.getBoundingClientRect().toJSON()));
  assert.ok(left.right <= right.left && left.top === right.top && right.width > 500);
});

for (const instance of ["pots 3 5 4", ROADS]) {
  scenario("the labels of unreached states can be read, in either theme", instance, async (page) => {
    await stopClock(page);
    await page.evaluate(`${axe.source}; null`);
    const drawnTexts = await recordTexts(page);
    await watch(page);
    for (let theme = 0; theme < 2; theme++) {
      await page.click("#theme");
      const texts = await drawnTexts();
      assert.ok(texts.length >= 6 && texts.every(({ isVeiled }) => !isVeiled));
      // Each text is held against the pixel just before its first letter.
      const contrasts = await page.$eval(".panel canvas", (canvas, texts) => texts.map(({ x, y, ink }) => {
        const { Color, getContrast } = /** @type {any} */ (window).axe.commons.color;
        const [red, green, blue] = canvas.getContext("2d")?.getImageData(x - 1, y, 1, 1).data ?? [];
        return getContrast(new Color(red, green, blue, 1), new Color().parseString(ink));
      }), texts);
      assert.ok(Math.min(...contrasts) >= 4.5, `${contrasts}`);
    }
  });
}
