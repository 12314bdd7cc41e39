// The state graph, checked by its pixels.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertStatus, boxOf, click, drawn, isShown, pixelsOf, press, recordTexts, stateOn, stopClock, textOf, typeState } from "../page.js";
import { POINTERS, stroke } from "../pointers.js";
import { linesOf, scenario } from "../scenario.js";
/** @import { Point } from "explorer/base/geometry.js" */

/** @param {Point} after @param {Point} before @param {number} x @param {number} y */
function assertMoved(after, before, x, y) {
  assert.ok(Math.hypot(after.x - before.x - x, after.y - before.y - y) < 2, JSON.stringify({ before, after }));
}

// The larger graph is drawn from cached images.
for (const [instance, pointerOn] of /** @type {const} */ ([["hanoi 3", POINTERS.touch], ["hanoi 6", POINTERS.mouse]])) {
  scenario("the graph pans, zooms and leads to any state", instance, async (page) => {
    const [pointer, first] = [pointerOn(page), await stateOn(page)];
    const [start, goal] = [await pixelsOf(page, "here"), await pixelsOf(page, "goal")];
    await stroke(pointer, { x: 700, y: 300 }, { x: 670, y: 290 }, { x: 640, y: 290 });
    assertMoved(await pixelsOf(page, "goal"), goal, -60, -10);
    await press(page, "ArrowRight");
    assertMoved(await pixelsOf(page, "goal"), goal, -120, -10);
    assert.equal(await stateOn(page), first, "after a drag, arrow keys pan and play nothing");

    await page.click("#zoom-out");
    assert.ok((await pixelsOf(page, "goal")).y < goal.y - 50, "the goal nears the start");
    await press(page, "f");
    await stroke(pointer, goal);
    await assertStatus(page, "A goal state", "You jumped here");
    assert.ok((await pixelsOf(page, "here")).y > start.y + 200, "the marker follows");
    await click(page, "Undo", "Levels");
    assert.equal(await stateOn(page), first);
    assert.notEqual((await pixelsOf(page, "goal")).x, goal.x);
  });
}

scenario("the card follows a zoom by keyboard, and a resize keeps the view", "hanoi 3", async (page) => {
  const goal = await pixelsOf(page, "goal");
  await page.mouse.move(goal.x, goal.y);
  await drawn(page);
  assert.equal(await textOf(page, "#preview-text"), "A goal state");
  await press(page, "-");
  const zoomed = await pixelsOf(page, "goal");
  assert.ok(!(await isShown(page, "#preview")));
  const before = await boxOf(page, "#map");
  await page.setViewport({ width: 1480, height: 860 });
  const [resized, after] = [await pixelsOf(page, "goal"), await boxOf(page, "#map")];
  assertMoved(resized, zoomed, after.centre.x - before.centre.x, after.centre.y - before.centre.y);
});

scenario("a double click near the edge goes to one state", "hanoi 5", async (page) => {
  await stopClock(page);
  const [goal, map] = [await pixelsOf(page, "goal"), await boxOf(page, "#map")];
  const edge = { x: Math.round(map.x + 12), y: Math.round(map.y + 12) };
  await stroke(POINTERS.mouse(page), goal, edge);
  await page.mouse.click(edge.x, edge.y, { count: 2 });
  assert.equal(await stateOn(page), "3,3,3,3,3");
  await press(page, "u");
  assert.equal(await stateOn(page), "1,1,1,1,1");
});

// With costs, the state that is dearest to solve is not the one that needs the most moves.
for (const instance of ["pots --pots 3,5 --start 3,5 --no-tap --target 2", "pots 4 9 6 --cost litres"]) {
  scenario("the key lists and copies the states that the command lists, and leads to them", instance, async (page) => {
    const copied = await page.evaluateHandle(() => {
      const copied = { text: "" };
      document.oncopy = () => {
        const { value, selectionStart, selectionEnd } = /** @type {HTMLTextAreaElement} */ (document.activeElement);
        copied.text = value.slice(selectionStart, selectionEnd);
      };
      return copied;
    });
    for (const kind of ["goals", "hardest", "dead-ends"]) {
      const states = linesOf("analyze", `${instance} --list ${kind}`).filter(Boolean);
      assert.equal(parseInt(await textOf(page, `#${kind}`)), states.length);
      if (!states.length) continue;
      await page.click(`#${kind}`);
      assert.deepEqual((await textOf(page, "#list-states")).split("\n"), states);
      await click(page, "Copy all");
      assert.equal(await copied.evaluate(({ text }) => text), states.join("\n"));
      await page.click("#list-states :last-child");
      assert.equal(await stateOn(page), states.at(-1));
    }
  });
}

/** @param {{text: string, x: number, y: number, width: number}[]} texts */
function assertApart(texts) {
  const overlaps = texts.filter((a) => texts.some((b) => a !== b && a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < 14));
  assert.deepEqual(overlaps, []);
}

scenario("no two labels overlap", "pots --pots 4,5,6 --target 3", async (page) => {
  const drawnTexts = await recordTexts(page);
  let most = 0;
  for (let zoom = 0; zoom < 3; zoom++) {
    await press(page, "+");
    const texts = await drawnTexts();
    assertApart(texts);
    most = Math.max(most, texts.length);
  }
  assert.ok(most > 20);
});

scenario("a graph of 50 places shows every name and every cost", "route --file towns.csv --from Ashbridge --to Millwick", async (page) => {
  const roads = readFileSync("towns.csv", "utf8").trim().split("\n").map((line) => line.split(","));
  const names = new Set(roads.flatMap(([from, to]) => [from, to]));
  const drawnTexts = await recordTexts(page);
  await press(page, "f");
  const texts = await drawnTexts();
  assert.equal(names.size, 50);
  assert.deepEqual(texts.map(({ text }) => text).sort(), [...names, ...roads.map(([, , cost]) => cost)].sort());
  assertApart(texts);
});

scenario("the 8-puzzle fits by default", "tiles 283164705 --goal 123804765", async (page) => {
  assert.equal(await textOf(page, "#summary"), "181,440 states · 483,840 moves · 1 goal");
  assert.equal(await textOf(page, "#hardest"), "148 hardest");
  await typeState(page, "5674_8321");
  await assertStatus(page, "30 moves to go", "You jumped here");
});
