// Typed text leads to the state that it means or to a message, and never to another state.

import assert from "node:assert/strict";
import { assertStatus, goTo, press, stateOn, textOf, typeState } from "../page.js";
import { scenario } from "../scenario.js";

const KLOTSKI = "klotski BC./BC./.../..A --goal 1,1";

/** Each text, and the state that it means; `null` if the page has none. @type {Record<string, [string, string | null][]>} */
const TEXTS = {
  "pots 12 13 5": [["11,3", null], ["1,13", "(1,13)"], ["113", null], ["[12 ; 1]", "(12,1)"], ["1,2,1", null]],
  "tiles 1,2,3/0,4,5": [
    ["1234_5", "1,2,3/4,0,5"],
    ["[[x,2,3],[1,4,5]]", "0,2,3/1,4,5"],
    ["123 450", "1,2,3/4,5,0"],
    ["1 2 3 4 0 5", "1,2,3/4,0,5"],
    ["12/34/50", null],
    ["12,3,4,5,0", null],
    ["2,1,3/4,5,0", null],
  ],
  [KLOTSKI]: [
    ["cb_ cb_ ___ _a_", "CB./CB./.../.A."],
    ["BC./CB./.../..A", null],
    ["BC./bC./.../..A", null],
    ["BB./BB./.../..A", null],
  ],
  "route --file roads.csv --from Home --to Town": [[" bridge ", "Bridge"], ["Fo rd", null]],
};

for (const [instance, texts] of Object.entries(TEXTS)) {
  scenario("the field and the address lead to the state that is meant, or say why not", instance, async (page) => {
    const start = await stateOn(page);
    /** @param {string} text @param {string | null} meant */
    async function assertLeadsTo(text, meant) {
      assert.equal(await stateOn(page), meant ?? start, text);
      assert.match(await textOf(page, "#complaint"), meant ? /^$/ : /No state on this page is written so/, text);
      await press(page, "Escape", "r");
    }
    for (const [text, meant] of texts) {
      await typeState(page, text);
      await assertLeadsTo(text, meant);
      await goTo(page, `state=${encodeURIComponent(text)}&moves=9`);
      await assertLeadsTo(text, meant);
    }
  });
}

scenario("pieces keep the letters that they were typed with", KLOTSKI, async (page) => {
  await typeState(page, ".CB/.CB/.../A..");
  await assertStatus(page, "1 move to go", "You jumped here");
  await press(page, "n");
  assert.equal(await stateOn(page), "ACB/.CB/.../...");
});
