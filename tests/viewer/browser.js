// Opens pages in Chromium.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

import { findBrowser, skip } from "./runs.js";
import { Visitor } from "./visitor.js";

const executablePath = findBrowser("chromium", "chromium-browser");
const { chromium } = await import("playwright-core").catch(() => skip("playwright-core"));

export const browser = await chromium.launch({ executablePath });

/** @type {string[]} */
let complaints = [];
const pages = new Map();

/** @param {string} locale */
async function newPage(locale) {
  const context = await browser.newContext({ locale });
  context.setDefaultTimeout(30_000);
  const page = await context.newPage();
  page.on("console", (message) => complaints.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("dialog", (dialog) => complaints.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => {
    if (!request.isNavigationRequest() && !request.url().startsWith("data:"))
      complaints.push(`request: ${request.url()}`);
  });
  return page;
}

/** Lets `act` use the page, and fails on any console message, error, dialog or request.
 * @param {string} file @param {(user: Visitor) => Promise<unknown>} act */
export async function visit(file, act, { locale = "en-US", width = 1366, height = 720 } = {}) {
  if (!pages.has(locale)) pages.set(locale, await newPage(locale));
  const page = pages.get(locale);
  complaints = [];
  await page.goto("about:blank");
  await page.setViewportSize({ width, height });
  await page.goto(pathToFileURL(file).href);
  const visitor = new Visitor(page);
  try {
    await visitor.drawn();
    return await act(visitor);
  } finally {
    assert.deepEqual(complaints, []);
  }
}
