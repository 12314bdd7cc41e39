// The keyboard: no key plays a move that was not chosen, or disturbs a search.

import assert from "node:assert/strict";
import { assertStatus, click, pixelsOf, press, stateOn, stopClock, textOf, watch } from "../page.js";
import { scenario } from "../scenario.js";

scenario("Enter and Space play no move that was not chosen", "pots 3 5 4", async (page) => {
  await click(page, "FILL(2)");
  await press(page, "Enter", " ", "Enter");
  await click(page, "Hint");
  await press(page, "Enter", " ");
  await click(page, "Step");
  await press(page, "u", "Enter", " ");
  assert.equal(await stateOn(page), "(0,5)");
  await press(page, "ArrowDown", "Enter", "Enter", " ");
  assert.equal(await textOf(page, "#detail"), "2 moves played");
});

scenario("Space pauses the solution, wherever the focus is", "pots 3 5 4", async (page) => {
  const tick = await stopClock(page);
  await press(page, "1", "h", "s");
  await tick(1);
  await page.focus("#reset");
  await press(page, " ");
  await tick(10);
  await assertStatus(page, "5 moves to go", "3 moves played");
  await press(page, "s");
  await tick(10);
  await assertStatus(page, "Solved", "8 moves played. There is a shorter way: 6 moves");
  await press(page, "r", "s");
  await tick(10);
  await assertStatus(page, "Solved", "6 moves played. That is the shortest way");
});

scenario("an arrow key slides a piece", "tiles 1,2,3/0,4,5", async (page) => {
  await press(page, "ArrowLeft");
  assert.equal(await stateOn(page), "1,2,3/4,0,5");
  assert.equal(await textOf(page, "#goal-board"), "1\n2\n3\n4\n5");
});

scenario("Space pauses a search wherever the focus is", "hanoi 3", async (page) => {
  const tick = await stopClock(page);
  await watch(page);
  let steps = 0;
  for (const focused of ["#search-stop", "#theme", "#strategy", "#search-position", ".panel canvas"]) {
    await page.focus(focused);
    await tick(1);
    await press(page, " ");
    await tick(3);
    // Running on shows the same step once more, and then the next.
    assert.match(await textOf(page, ".caption"), new RegExp(`^Step ${++steps} `), focused);
    await press(page, " ");
  }
  assert.ok(await page.$(".watching"));
});

scenario("no click or key ends a search, or loses its step or its zoom", "hanoi 3", async (page) => {
  await stopClock(page);
  await watch(page);
  await press(page, "ArrowRight", "ArrowRight", "-");
  const seen = async () => [await textOf(page, ".caption"), await pixelsOf(page, "goal"), await stateOn(page)];
  const [before, goal] = [await seen(), await pixelsOf(page, "goal")];
  await press(page, "ArrowDown", "ArrowUp", "1", "n", "r");
  await page.mouse.click(goal.x, goal.y);
  await page.select("#strategy", "dfs");
  await page.select("#strategy", "bfs");
  assert.deepEqual(await seen(), before);
  await press(page, "Escape");
  await watch(page);
  assert.deepEqual(await seen(), before);
});
