// The page of a sweep, in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { browser } from "./browser.js";

const SIZES = 12;
const TILES = [1024, 2048, 4096];

/** @param {number} index */
function pointAt(index) {
  const params = { n: 1000 * (1 + Math.floor(index / TILES.length)), tile: TILES[index % TILES.length] };
  const figures = { task_us: params.n / params.tile + 3, ub_bytes: 24 * params.tile, block_dim: 8 };
  const command = `aivsim run sweep.toml --param n=${params.n} --param tile=${params.tile}`;
  const problem = `x float32[${params.n}]`;
  return { index, params, status: "ok", codes: [], ...figures, compared: true, message: "", command, problem };
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "aivsim-sweep-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
const results = {
  schema: 1,
  launch: "<img src=x>.toml",
  chip: "910B2",
  l2: "cold",
  varied: ["n", "tile"],
  problem_names: ["n"],
  edges: false,
  fingerprint: "",
  shard: { index: 1, count: 1 },
  notes: [],
  points: Array.from({ length: SIZES * TILES.length }, (_, index) => pointAt(index)),
};
fs.writeFileSync(path.join(folder, "s.json"), JSON.stringify(results));
execFileSync(path.resolve(process.argv[2]), ["sweep", "--merge", "s.json", "--html", "s.html"], { cwd: folder });

const ENGLISH = /The best over all problems is tile=4096/;
const CHINESE = /总体最优的切分是 tile=4096/;
for (const { locale, first, second } of [
  { locale: "en-US", first: ENGLISH, second: CHINESE },
  { locale: "zh-CN", first: CHINESE, second: ENGLISH },
]) {
  const page = await browser.newPage({ locale, viewport: { width: 1024, height: 768 } });
  await page.goto(pathToFileURL(path.join(folder, "s.html")).href);
  assert.match(await page.innerText("body"), first);
  assert.doesNotMatch(await page.innerText("body"), second);
  assert.match(await page.title(), /<img src=x>\.toml/);
  assert.equal(await page.locator("figure").count(), 2 * SIZES);
  const fits = (/** @type {Element[]} */ boxes) => boxes.every((box) => box.scrollWidth <= box.clientWidth);
  assert.ok(await page.locator("html, .scrolls").evaluateAll(fits));

  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.match(await page.innerText("body"), second);
  await page.reload();
  assert.match(await page.innerText("body"), second);
}
await browser.close();
