// Declares tests of the pages that the binary named in PUZZLE writes. They all share one browser.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { browser, withPage } from "./browser.js";
/** @import { Page } from "puppeteer-core" */

const folder = mkdtempSync(join(tmpdir(), "explorer-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string} name @param {string} instance a puzzle and its arguments @param {(page: Page) => Promise<unknown>} use */
export function scenario(name, instance, use) {
  test(`${name} (${instance})`, async () => {
    const [puzzle, ...rest] = instance.split(" ");
    const file = join(folder, `${instance.replace(/\W/g, "_")}.html`);
    if (!existsSync(file)) execFileSync(process.env.PUZZLE ?? "", [puzzle, "explore", ...rest, "-q", "-o", file]);
    await withPage(file, use);
  });
}

/** What the binary prints for a verb, as lines, even if it then gives up. @param {string} verb @param {string} instance */
export function linesOf(verb, instance) {
  const [puzzle, ...rest] = instance.split(" ");
  return `${spawnSync(process.env.PUZZLE ?? "", [puzzle, verb, ...rest, "-q"]).stdout}`.trimEnd().split("\n");
}
