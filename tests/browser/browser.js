// Starts the browser that `tests/explorer.rs` names in BROWSER, and opens pages in it.

import assert from "node:assert/strict";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
/** @import { Page } from "puppeteer-core" */

const executablePath = process.env.BROWSER ?? "";
export const isFirefox = basename(executablePath).startsWith("firefox");
/** In milliseconds. It only ends a test that hangs, so it is far more than a busy machine needs. */
const PATIENCE = 300_000;

// Animations are off, so that nothing depends on the machine's speed. Chromium's sandbox cannot start
// in a container or as root.
export const browser = await puppeteer.launch({
  executablePath,
  timeout: PATIENCE,
  protocolTimeout: PATIENCE,
  ...(isFirefox
    ? { browser: "firefox", extraPrefsFirefox: { "ui.prefersReducedMotion": 1 } }
    : { args: ["--no-sandbox", "--force-prefers-reduced-motion"] }),
});

// One tab serves every page, because a new one takes longer than most scenarios do.
// Firefox's first tab leaves the focus in the address bar, where keys press no button of the page.
const page = await browser.newPage();
page.setDefaultTimeout(PATIENCE);
/** @type {string[]} */
const faults = [];
page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
page.on("pageerror", (error) => faults.push(`${error.stack}`));
page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));

/** Opens a file and runs `use` on it, and fails on any console error or network request.
 * @param {string} file @param {(page: Page) => Promise<unknown>} use */
export async function withPage(file, use) {
  try {
    await page.mouse.move(0, 0);
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(pathToFileURL(file).href);
    await isReady(page);
    await use(page);
  } finally {
    assert.deepEqual(faults.splice(0), []);
  }
}

/** @param {Page} page */
export async function isReady(page) {
  await page.waitForSelector("[aria-busy=false]");
}
