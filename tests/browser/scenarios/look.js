// Phones, themes and accessibility.

import assert from "node:assert/strict";
import axe from "axe-core";
import { isFirefox } from "../browser.js";
import { drawn, pixelsOf, press, watch } from "../page.js";
import { scenario } from "../scenario.js";
/** @import { Page } from "puppeteer-core" */

const PHONES = [{ width: 375, height: 553 }, { width: 568, height: 300 }, { width: 320, height: 568 }];

/** What is off the screen, too small to touch or to read, cut short, or lies over the graph. @param {Page} page */
async function layoutFaults(page) {
  await drawn(page);
  return page.$$eval("body *:not(svg, svg *, .drawn *, option)", (parts) => {
    const maps = [...document.querySelectorAll(".view")].map((map) => map.getBoundingClientRect());
    return parts.filter((part) => part.checkVisibility()).flatMap((part) => {
      const { left, right, top, bottom, width, height } = part.getBoundingClientRect();
      const isControl = part.matches("button, input, select");
      const hasText = [...part.childNodes].some((child) => child instanceof Text && child.data.trim());
      const faults = {
        "off the screen": left < 0 || right > innerWidth + 0.5,
        "too small to touch": isControl && Math.min(width, height) < 44,
        "too small to read": (hasText || part.matches("select, [type=text]")) && parseFloat(getComputedStyle(part).fontSize) < 14,
        "too small to see": part.matches("canvas, #board.drawn") && height < 60,
        cut: part.matches("h1, input, button") && part.scrollWidth > part.clientWidth,
        "over the graph": isControl && !part.closest("dialog, #transport") && maps.some((map) => left < map.right && map.left < right - 1 && top < map.bottom - 1 && map.top < bottom - 1),
      };
      return Object.entries(faults).flatMap(([fault, holds]) => (holds ? `${part.id || part.textContent} is ${fault}` : []));
    });
  });
}

for (const instance of ["pots --pots 3,5,7 --start 1,2,3 --target 4 --cost litres", "route --file roads.csv --estimates estimates.csv --from Home --to Town", "klotski BC./BC./..A --goal 3,1"]) {
  scenario("everything fits a phone, and can be read and touched", instance, async (page) => {
    for (const phone of PHONES) {
      await page.setViewport(phone);
      assert.deepEqual(await layoutFaults(page), [], `playing at ${phone.width}`);
      await page.click("#hardest");
      assert.deepEqual(await layoutFaults(page), [], `a list at ${phone.width}`);
      await press(page, "Escape");
      await watch(page);
      await page.select("#rival", "ucs");
      assert.deepEqual(await layoutFaults(page), [], `watching at ${phone.width}`);
      await press(page, "Escape");
    }
  });
}

/** @param {Page} page */
async function assertAccessible(page) {
  const violations = await page.evaluate(async () => {
    const { violations } = await /** @type {{axe: typeof axe}} */ (/** @type {unknown} */ (window)).axe.run();
    return violations.flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
  });
  assert.deepEqual(violations, []);
}

for (const instance of ["pots 3 5 4 --cost litres", "hanoi 3 --hide-solution"]) {
  scenario("axe finds no fault in either theme", instance, async (page) => {
    await page.evaluate(`${axe.source}; null`);
    await assertAccessible(page);
    await page.click("#theme");
    await page.$eval("button#reveal", (reveal) => reveal.click());
    await press(page, "h");
    await assertAccessible(page);
    await watch(page);
    await page.select("#rival", "dfs");
    await assertAccessible(page);
  });
}

scenario("the trail and an empty vessel stand out in either theme", "pots 3 5 4", async (page) => {
  await page.evaluate(`${axe.source}; null`);
  const untravelled = await pixelsOf(page, "ink");
  await press(page, "n", "n");
  assert.ok((await pixelsOf(page, "ink")).count > untravelled.count + 100);
  for (let theme = 0; theme < 2; theme++) {
    const contrast = await page.evaluate(() => {
      const { Color, getContrast } = /** @type {any} */ (window).axe.commons.color;
      const style = getComputedStyle(document.body);
      return getContrast(...["--panel", "--rim"].map((name) => new Color().parseString(style.getPropertyValue(name))));
    });
    assert.ok(contrast >= 3, `${contrast}`);
    await page.click("#theme");
  }
});

// Firefox cannot be told to change its preference while it runs.
if (!isFirefox) {
  scenario("the theme follows the system's", "pots 3 5 4", async (page) => {
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    await page.waitForSelector("[data-theme=dark]");
    assert.ok((await pixelsOf(page, "paper")).count > 0);
  });
}
