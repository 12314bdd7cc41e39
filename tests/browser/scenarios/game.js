// The buttons, the history, and what the page says of them.

import assert from "node:assert/strict";
import { assertStatus, click, goTo, isShown, pixelsOf, press, reload, stateOn, textOf, typeState } from "../page.js";
import { scenario } from "../scenario.js";

scenario("Hint, Step, Undo and Reset work, and a reset can be undone", "pots 3 5 4", async (page) => {
  assert.equal(await textOf(page, "#goal-text"), "a pot holds 4 litres");
  assert.match(await textOf(page, "#board"), /pot 1[^]*pot 2/);
  await click(page, "Hint");
  await assertStatus(page, "6 moves to go", "Hint: FILL(2)");
  await click(page, "FILL(2)", "Step", "Reset");
  await assertStatus(page, "6 moves to go", "0 moves played");
  await press(page, "u");
  await assertStatus(page, "4 moves to go", "2 moves played");
  await click(page, "Undo", "Undo", "Undo");
  await press(page, "ArrowDown", "Enter");
  assert.equal(await stateOn(page), "(3,0)");
});

scenario("a finished game says what it paid", "pots 3 5 4 --cost litres", async (page) => {
  await click(page, "FILL(1)", "POUR(1,2)", "FILL(1)", "POUR(1,2)", "DROP(2)", "POUR(1,2)", "FILL(1)", "POUR(1,2)");
  await assertStatus(page, "Solved", "8 moves played, cost 23. There is a cheaper way: cost 19");
  await press(page, "r", "n", "n", "n", "n", "n", "n");
  await assertStatus(page, "Solved", "6 moves played, cost 19. That is the cheapest way");
});

scenario("a jump to a goal solves nothing", "pots 2 4 3 --nearest", async (page) => {
  assert.equal(await textOf(page, "#goal-text"), "a pot holds 2 litres, since 3 cannot be measured");
  await typeState(page, "2 2");
  await assertStatus(page, "A goal state", "You jumped here");
  await typeState(page, "0 4");
  await press(page, "n");
  await assertStatus(page, "Goal reached", "1 move since the jump. That is the shortest way");
});

scenario("an impossible puzzle says why", "pots 2 4 3", async (page) => {
  await assertStatus(page, "No solution", "Proof: every amount stays a multiple of 2, and 3 is not");
  assert.equal(await textOf(page, "#dead-ends"), "6 dead ends");
  assert.ok((await pixelsOf(page, "dead")).count > 0);
});

scenario("a puzzle without a goal has no dead ends", "pots --pots 28,29", async (page) => {
  await assertStatus(page, "Free play", "0 moves played");
  assert.doesNotMatch(await textOf(page, "body"), /dead end/i);
  assert.equal((await pixelsOf(page, "dead")).count, 0);
});

scenario("a part says so, and claims no distance that it does not know", "pots 3 5 4 --depth 1", async (page) => {
  assert.equal(await textOf(page, "#summary"), "A part of the puzzle, to depth 1 · 3 states · 4 moves · 0 goals");
  await assertStatus(page, "Distance unknown", "This part has no way to a goal");
  await click(page, "FILL(2)", "POUR(2,1)", "Step");
  assert.equal(await stateOn(page), "(0,5)");
  assert.doesNotMatch(await textOf(page, "body"), /dead end|hardest/i);
});

scenario("a part claims no maximum, and counts down only towards a goal", "tiles 1,2,3/4,0,5 --depth 5", async (page) => {
  assert.doesNotMatch(await textOf(page, "#legend"), /up to|hardest/);
  const headlines = [];
  for (const move of ["RIGHT(4)", "DOWN(1)", "LEFT(2)", "LEFT(3)", "UP(5)"]) {
    await click(page, move);
    headlines.push(await textOf(page, "#remaining"));
  }
  assert.deepEqual(headlines, ["2 moves to go", "3 moves to go", ...Array(3).fill("Distance unknown")]);
  assert.equal(await textOf(page, "#detail"), "This part has a way in 6 moves");
});

scenario("moves out of sight are counted", "pots --pots 3,5,7 --start 1,2,3 --target 4 --cost litres", async (page) => {
  const inSight = () => page.$$eval("#moves button", (moves) => moves.filter((move) => {
    const { x, bottom } = move.getBoundingClientRect();
    return document.elementFromPoint(x + 20, bottom - 2)?.closest("button") === move;
  }).map(({ textContent }) => textContent));
  const first = await inSight();
  assert.equal(await textOf(page, "#more"), `${12 - first.length} more ↓`);
  await page.click("#more");
  assert.equal(new Set([...first, ...(await inSight())]).size, 12);
});

scenario("the address keeps the game, the layout and the theme", "hanoi 3", async (page) => {
  await typeState(page, "221");
  await press(page, "n", "n");
  await click(page, "Levels");
  await page.click("#theme");
  const seen = async () => [await stateOn(page), await textOf(page, "#status"), await pixelsOf(page, "here")];
  const before = await seen();
  await reload(page, "theme=dark");
  assert.deepEqual(await seen(), before);
  assert.ok(await page.$("[data-theme=dark]"));
  await press(page, "u", "u");
  assert.equal(await stateOn(page), "2,2,1");

  for (const [hash, state] of [["state=3,3,1&from=1e9&moves=7.x", "3,3,1"], ["state=(0,5)&moves=0", "1,1,1"]]) {
    await goTo(page, hash);
    assert.equal(await stateOn(page), state);
  }
});

scenario("a hidden solution waits until it is asked for", "pots 3 5 4 --hide-solution", async (page) => {
  await press(page, "h", "n", "s", "w");
  await assertStatus(page, "Your move", "0 moves played");
  assert.ok(!(await isShown(page, "#map")));
  await click(page, "FILL(1)", "POUR(1,2)", "FILL(1)", "POUR(1,2)", "DROP(2)", "POUR(1,2)", "FILL(1)", "POUR(1,2)");
  await assertStatus(page, "Solved", "8 moves played. There is a shorter way");
  await click(page, "Reset", "Show the solution");
  assert.ok((await pixelsOf(page, "route")).count > 0);
  await reload(page, "solution=shown");
  await assertStatus(page, "6 moves to go", "0 moves played");
});
