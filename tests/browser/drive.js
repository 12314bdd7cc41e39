// Opens an explorer page in Chromium and runs one scenario on it, for `tests/explorer.rs`:
//
//     node drive.js CHROMIUM PAGE SCENARIO [MOVE...]
//
// It prints the scenario's result as JSON, and fails on any console error or network request.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import * as controls from "./controls.js";
import * as graph from "./graph.js";
import * as replay from "./replay.js";

/** @type {Record<string, (page: import("playwright-core").Page, moves: string[]) => Promise<unknown>>} */
const scenarios = { ...controls, ...graph, ...replay };
const [executablePath, file, scenario, ...moves] = process.argv.slice(2);
const address = pathToFileURL(file).href;

const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, offline: true });
  page.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(`${error.stack}`));
  page.on("request", (request) => request.url() !== address && faults.push(request.url()));
  await page.goto(address);
  assert.deepEqual(faults, []);
  const result = await scenarios[scenario](page, moves);
  assert.deepEqual(faults, []);
  console.log(JSON.stringify(result ?? null));
} finally {
  await browser.close();
}
