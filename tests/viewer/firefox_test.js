// The keys and a first look in Firefox. Run it as: node tests/viewer/firefox_test.js build/bin/aivsim
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { testKeys } from "./keys.js";
import { findBrowser, scene, skip } from "./runs.js";
import { Visitor } from "./visitor.js";

const executablePath = findBrowser("firefox-esr", "firefox");
const { launch } = await import("puppeteer-core").catch(() => skip("puppeteer-core"));
const browser = await launch({
  browser: "firefox",
  executablePath,
  timeout: 120_000,
  defaultViewport: { width: 1024, height: 768 },
  extraPrefsFirefox: { "intl.accept_languages": "en-US", "network.dns.disabled": true },
});
after(() => browser.close());

const page = await browser.newPage();
/** @type {string[]} */
const errors = [];
page.on("pageerror", (error) => errors.push(`${error}`));

/** @param {string} file @param {(user: Visitor) => Promise<void>} act */
async function visit(file, act) {
  await page.goto("about:blank");
  await page.goto(pathToFileURL(file).href);
  const user = new Visitor(page);
  await user.drawn();
  await act(user);
  assert.deepEqual(errors.splice(0), []);
}

testKeys(visit);

test("the page draws, opens on its fault, and speaks both languages", () =>
  visit(scene("dead"), async (user) => {
    assert.match(await user.text("#details"), /^error: deadlock/);
    assert.equal((await user.find("Duplicate")).rgba[3], 255);
    await user.clickOn("Duplicate");
    await user.click("#language");
    assert.match(await user.text("#details"), /^Duplicate → tile[^]*Vector，核 2/);
  }));
