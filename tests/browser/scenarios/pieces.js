// Dragging and tapping pieces, by mouse and by touch.

import assert from "node:assert/strict";
import { around, boxOf, drawn, press, stateOn, stopClock, textOf } from "../page.js";
import { POINTERS, stroke } from "../pointers.js";
import { scenario } from "../scenario.js";

const KLOTSKI = "klotski BAAC/BAAC/DEEF/DGHF/I..J --depth 2";
const RUSH = "rush ....../..B.../XXB.../..B.../....../......";
const JAM = "rush ....../....../XX..../....B./....B./...... --metric step";
const TILES = "tiles 1,2,3/0,4,5";

/** Each drag is from the start: the piece, the offsets that it passes, and the state that results.
 * @type {Record<string, [why: string, piece: string, path: number[][], result: string | null][]>} */
const DRAGS = {
  [TILES]: [
    ["exact", "4", [[-1, 0]], "1,2,3/4,0,5"],
    ["short and askew", "4", [[-0.6, 0.3]], "1,2,3/4,0,5"],
    ["a little too far", "1", [[0, 1.6]], "0,2,3/1,4,5"],
    ["less than half way", "4", [[-0.3, 0]], null],
    ["brought back", "4", [[-1, 0], [0, 0]], null],
    ["far off the board", "1", [[0, 3.5]], null],
    ["the wrong way", "4", [[1, 0]], null],
    ["a piece that cannot move", "2", [[-1, 1]], null],
  ],
  [KLOTSKI]: [
    ["onto a neighbour", "G", [[1, 0]], null],
    ["onto a neighbour, a little low", "G", [[1, 0.3]], null],
    ["round a corner", "G", [[0, 1], [0.9, 1.1]], "BAAC/BAAC/DEEF/D.HF/I.GJ"],
    ["the nearer of two places", "I", [[1.3, 0]], "BAAC/BAAC/DEEF/DGHF/.I.J"],
  ],
  "klotski AA./A../..B --goal 2,2": [["an L", "A", [[1, 0]], ".AA/.A./..B"]],
  [RUSH]: [
    ["sideways", "B", [[1.5, -0.2]], null],
    ["along its lane", "B", [[0.3, 1.8]], "....../....../XX..../..B.../..B.../..B..."],
  ],
  [JAM]: [
    ["two steps along a lane", "B", [[0.2, -2.1]], "....../....B./XX..B./....../....../......"],
    ["out through the exit", "X", [[7, 0.3]], "....../....../....XX/....B./....B./......"],
  ],
  "hanoi 4 --start 2,1,1,1": [
    ["onto a smaller disk", "2", [[10, 0]], null],
    ["beside the top of a peg", "2", [[17, -3]], "2,3,1,1"],
    ["onto a taller stack", "1", [[-10, 0]], "1,1,1,1"],
    ["far below a peg", "2", [[20, 20]], null],
  ],
};

for (const [name, pointerOn] of Object.entries(POINTERS)) {
  for (const [instance, drags] of Object.entries(DRAGS)) {
    scenario(`a drag by ${name} plays the move that it means, or none`, instance, async (page) => {
      const [pointer, start] = [pointerOn(page), await stateOn(page)];
      for (const [why, piece, path, result] of drags) {
        const at = await around(page, piece);
        await stroke(pointer, at(), ...path.map(([x, y]) => at(x, y)));
        assert.equal(await stateOn(page), result ?? start, why);
        await press(page, "r");
        assert.deepEqual((await around(page, piece))(), at(), `${why}: the piece is back`);
      }
    });
  }

  scenario(`a piece dragged by ${name} follows, shows its landing, and can be abandoned`, TILES, async (page) => {
    const [pointer, at] = [pointerOn(page), await around(page, "4")];
    await pointer.down(at());
    await pointer.move(at(-0.75, 0.25));
    await drawn(page);
    const [piece, landing] = [await boxOf(page, "#board .piece", "4"), await boxOf(page, ".landing")];
    assert.ok(Math.hypot(piece.centre.x - at(-0.75).x, piece.centre.y - at(0, 0.25).y) < 2);
    assert.ok(Math.abs(landing.centre.x - at(-1).x) < 2);
    await press(page, "Escape");
    await pointer.up();
    assert.equal(await stateOn(page), "1,2,3/0,4,5");
    assert.equal(await page.$(".outline"), null);
  });

  scenario(`a tap by ${name} selects a piece, and another sends it`, KLOTSKI, async (page) => {
    const [pointer, at] = [pointerOn(page), await around(page, "G")];
    await stroke(pointer, at());
    assert.equal((await page.$$(".option")).length, 2);
    await stroke(pointer, at(1, 1));
    assert.equal(await stateOn(page), "BAAC/BAAC/DEEF/D.HF/I.GJ");
  });

  scenario(`a tap by ${name} on a piece and one on its place play one move, even if it has no other`, TILES, async (page) => {
    const [pointer, at] = [pointerOn(page), await around(page, "4")];
    await stroke(pointer, at());
    await stroke(pointer, at(-1, 0));
    assert.equal(await stateOn(page), "1,2,3/4,0,5");
    assert.equal(await textOf(page, "#detail"), "1 move played");
  });

  scenario(`a press by ${name} pauses the solution, and a blocked peg moves nothing`, "hanoi 3 --start 2,3,1", async (page) => {
    const [pointer, tick] = [pointerOn(page), await stopClock(page)];
    const [small, middle, large] = [await around(page, "1"), await around(page, "2"), await around(page, "3")];
    for (const at of [middle, small, middle]) await stroke(pointer, at());
    assert.equal(await textOf(page, "#detail"), "0 moves played");
    await stroke(pointer, large(0, -4));
    assert.equal(await stateOn(page), "2,1,1");
    await press(page, "r", "s");
    await stroke(pointer, small(0, -4));
    await tick(5);
    assert.equal(await textOf(page, "#detail"), "1 move played");
  });

  scenario(`pots are played by ${name}: one, then another, the tap or the drain`, "pots 3 5 4", async (page) => {
    const pointer = pointerOn(page);
    assert.equal(await textOf(page, "#instructions"), "Click a pot, then another, the tap or the drain.");
    /** @param {string} text */
    const at = async (text) => (await boxOf(page, "#board > div", text)).centre;
    for (const [from, to, state] of [["tap", "pot 2", "(0,5)"], ["pot 1", "tap", "(3,5)"], ["pot 2", "pot 1", "(3,5)"], ["drain", "pot 1", "(0,5)"], ["pot 2", "pot 1", "(3,2)"]]) {
      await stroke(pointer, await at(from));
      await stroke(pointer, await at(to));
      assert.equal(await stateOn(page), state);
    }
    await stroke(pointer, await at("pot 1"), await at("drain"));
    assert.equal(await stateOn(page), "(0,2)");
  });
}

scenario("a click on a blocked place does not move the blocker", "rush ..B.../..B.../XXB.../....../..CC../......", async (page) => {
  const [start, at] = [await stateOn(page), await around(page, "C")];
  await stroke(POINTERS.mouse(page), at());
  await stroke(POINTERS.mouse(page), at(-0.5, -2));
  assert.equal(await stateOn(page), start);
  assert.equal(await textOf(page, ".selected"), "B");
});

scenario("a double click plays one move", JAM, async (page) => {
  await stopClock(page);
  const at = await around(page, "B");
  await stroke(POINTERS.mouse(page), at());
  await page.mouse.click(Math.round(at().x), Math.round(at(0, -1.5).y), { count: 2 });
  assert.equal(await textOf(page, "#detail"), "1 move played");
  assert.equal(await page.$(".selected"), null, "the second click does not take the piece again");
  await press(page, "r");
  // This button is followed by one with the same label.
  await page.click("#moves button", { count: 2 });
  assert.equal(await textOf(page, "#detail"), "1 move played");
});

scenario("a right click plays nothing", TILES, async (page) => {
  await page.click("#board .movable", { button: "right" });
  assert.equal(await page.$(".selected"), null);
  assert.equal(await stateOn(page), "1,2,3/0,4,5");
});

scenario("a second finger abandons a drag", TILES, async (page) => {
  const [pointer, at] = [POINTERS.touch(page), await around(page, "4")];
  await pointer.down(at());
  await pointer.move(at(-1, 0));
  await pointer.down(at(1, -1));
  await pointer.up();
  await pointer.up();
  assert.equal(await stateOn(page), "1,2,3/0,4,5");
});

scenario("an L is one piece, and can be taken by either arm", "klotski AA./A../..B --goal 2,2", async (page) => {
  const [at, arms] = [await around(page, "A"), await page.$$("#board .hero")];
  assert.equal(arms.length, 2);
  // The seam between the corner and the lower arm lies inside one box.
  const [seam, lower] = [at(-0.5, 0.5), await arms[1].boundingBox()];
  assert.ok(lower && lower.y + 10 < seam.y && seam.y < lower.y + lower.height - 10);
  await stroke(POINTERS.mouse(page), at(-0.5, 1), at(-0.5, 2));
  assert.equal(await stateOn(page), ".../AA./A.B");
});
