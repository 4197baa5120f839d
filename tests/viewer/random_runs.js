// Whatever a run does, the page's figures agree with its JSON report and stay within its launch.
import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./browser.js";
import { lineFigures, numberIn } from "./figures.js";
import { reportOf, scene } from "./runs.js";

/** @import { Visitor } from "./visitor.js" */

const SEEDS = Number(process.env.AIVSIM_PAGE_SEEDS ?? 8);
const PIPES = { Scalar: "S", MTE2: "MTE2", Vector: "V", MTE3: "MTE3" };

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @param {Visitor} user @param {string} table @returns {Promise<string[][]>} */
const rowsOf = (user, table) =>
  user.page.$$eval(`#details ${table} tr:has(td)`, (rows) =>
    rows.map((row) => [...row.children].map((cell) => cell.textContent)),
  );

/** @param {string} text @param {number} part @param {number} whole */
const checkShare = (text, part, whole) =>
  assert.ok(Math.abs(numberIn(text) - (100 * part) / whole) <= 1, `${text} for ${part} of ${whole}`);

/** @param {Visitor} user @param {string} fields */
async function goTo(user, fields) {
  await user.page.evaluate((hash) => {
    history.replaceState(null, "", `#${hash}`);
    dispatchEvent(new Event("hashchange"));
  }, fields);
  await user.press("Escape");
}

/** @param {Visitor} user @param {object} launch @param {object} core */
async function checkSummary(user, launch, { id, cycles, pipes }) {
  assert.equal(numberIn(await user.text(".pipes th + th")), cycles);
  for (const [name, , ...shares] of await rowsOf(user, ".pipes")) {
    const { busy, stalls, idle } = pipes[PIPES[name]];
    [busy, sum(Object.values(stalls)), idle].forEach((part, index) => checkShare(shares[index], part, cycles));
  }
  for (const [table, ranked] of Object.entries({ ".stalls": launch.stalls, ".path": launch.critical_path })) {
    const rows = await rowsOf(user, table);
    for (const [, figure, share] of rows) checkShare(share, numberIn(figure), cycles);
    assert.ok(rows.every(([, figure]) => numberIn(figure) <= cycles));
    if (id !== launch.slowest_core) continue;
    assert.deepEqual(
      rows.map(([what, figure]) => [what.replace(/^line /, ""), numberIn(figure)]),
      ranked
        .slice(0, 5)
        .filter((one) => one.cycles * 100 >= cycles)
        .map((one) => [`${one.line} ${one.message}`, one.cycles]),
    );
  }
  for (const [name, figure] of await rowsOf(user, ".limits"))
    assert.equal(numberIn(figure), launch.verdict.limits[name]);
  (await rowsOf(user, ".cores")).forEach(([, figure, ...shares], index) => {
    const other = launch.cores[index];
    assert.equal(numberIn(figure), other.cycles);
    Object.values(PIPES).forEach((key, pipe) => checkShare(shares[pipe], other.pipes[key].busy, other.cycles));
  });
}

/** @param {Visitor} user @param {object} launch @param {object} core @param {number[] | undefined} window */
async function checkLines(user, launch, { id, cycles, pipes }, window) {
  const lines = await lineFigures(user);
  const length = window ? Math.min(window[1], cycles) - window[0] : cycles;
  for (const { gutter, headline, stalls, kinds } of lines) {
    assert.equal(headline, gutter);
    assert.ok([gutter, ...kinds, ...stalls.map((stall) => stall.cycles)].every((figure) => figure <= length));
  }
  if (window) return;
  const stalls = lines.flatMap(({ line, stalls: own }) => own.map((stall) => ({ line, ...stall })));
  for (const [name, key] of Object.entries(PIPES)) {
    const own = stalls.filter(({ message }) => message.startsWith(name)).map((stall) => stall.cycles);
    assert.equal(sum(own), sum(Object.values({ ...pipes[key].stalls, drain: 0 })), `${name}'s stalls`);
  }
  const load = lines.find(({ code }) => code.includes("DataCopy(in,"));
  assert.equal(Math.max(0, ...(load?.kinds ?? [])), pipes.MTE2.busy);
  if (id !== launch.slowest_core) return;
  const inWords = (list) => list.map((stall) => `${stall.line} ${stall.message} ${stall.cycles}`).sort();
  assert.deepEqual(inWords(stalls), inWords(launch.stalls));
}

/** What the diagram shows at each of these cycles. @param {Visitor} user @param {number[]} times */
async function momentsAt(user, times) {
  const moments = [];
  for (const time of times) {
    await goTo(user, `core=0&cursor=${time}`);
    const raised = await user.page.locator(".flag.raised").allTextContents();
    const units = await user.page.$$eval(".unit", (all) => all.map(({ className }) => className));
    moments.push({ time, raised, units, queues: await user.page.locator("#diagram .queue").allTextContents() });
  }
  return moments;
}

/** @param {string} file @param {number[]} [window] @param {number[]} [times] */
function checkPage(file, window, times = []) {
  const [launch] = reportOf(file).launches;
  const cycles = Math.max(...launch.cores.map((core) => core.cycles));
  return visit(file, async (user) => {
    assert.equal(numberIn((await user.text("#facts")).split(", ").at(-1)), cycles);
    for (const core of new Set([launch.cores[launch.slowest_core], launch.cores[0], launch.cores.at(-1)])) {
      await goTo(user, `core=${core.id}`);
      await checkSummary(user, launch, core);
      await checkLines(user, launch, core, window);
    }
    return momentsAt(user, times);
  });
}

export function testRandomRuns() {
  for (let seed = 1; seed <= SEEDS; ++seed) {
    test(`the figures of random run ${seed} agree with its report, in a window too`, async () => {
      const words = `random ${seed} ${[1, 3, 50, 2, 5][seed % 5]}`;
      const options = ["", `--jitter ${seed}`, `--max-cycles ${200 + ((seed * 397) % 1500)}`][seed % 3];
      const whole = scene(words, options);
      const { cycles, cut_at: cut } = reportOf(whole).launches[0].cores[0];
      const end = cut ?? cycles;
      const window = [Math.floor(end / (3 + (seed % 4))), Math.floor(end * 0.7)];
      const times = [window[0], Math.floor(end / 2), window[1] - 1];
      const moments = await checkPage(whole, undefined, times);
      const part = scene(words, `${options} --window cycles=${window.join("..")}`);
      // What a cut kept from starting is in neither timeline, so queues and flags are then known only in part.
      const known = (moment) => (cut === undefined ? moment : moment.units);
      assert.deepEqual((await checkPage(part, window, times)).map(known), moments.map(known));
    });
  }
}
