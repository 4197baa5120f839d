// Figures that belong to one line, one core and one range.
import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./browser.js";
import { example, reportOf, scene } from "./runs.js";

/** @param {string} text */
export const numberIn = (text) => Number(/\d[\d,]*/.exec(text)?.[0].replaceAll(",", "") ?? 0);

/** Clicks each line that has a figure, and returns the figures beside it and in the selection's panel.
 * @param {import("./visitor.js").Visitor} user */
export async function lineFigures(user) {
  const lines = await user.page.evaluate(async () => {
    const found = [];
    for (const row of document.querySelectorAll("#source .row:has(.cycles span)")) {
      row.click();
      await new Promise(requestAnimationFrame);
      const texts = (selector) => [...document.querySelectorAll(selector)].map((one) => one.textContent);
      found.push({
        line: Number(row.querySelector(".number").textContent),
        code: row.querySelector("code").textContent,
        gutter: row.querySelector(".cycles").textContent,
        headline: texts("#details .facts b").join(),
        stalls: [...document.querySelectorAll("#details .facts tr")]
          .filter((fact) => fact.firstChild.textContent === "Stalls")
          .flatMap((fact) => [...fact.querySelectorAll("div")].map((one) => one.textContent.split(": "))),
        kinds: texts("#details .figures td:last-child").filter(Boolean),
      });
    }
    return found;
  });
  return lines.map(({ gutter, headline, stalls, kinds, ...rest }) => ({
    ...rest,
    gutter: numberIn(gutter),
    headline: numberIn(headline),
    stalls: stalls.map(([message, cycles]) => ({ message, cycles: numberIn(cycles) })),
    kinds: kinds.map(numberIn),
  }));
}

export function testFigures() {
  test("a line has one figure, though its copies overlap and several pipes stall at it", async () => {
    const file = example("double_buffered_add");
    const { cycles, pipes } = reportOf(file).launches[0].cores[0];
    const lines = await visit(file, lineFigures);
    for (const { gutter, headline } of lines) assert.ok(gutter === headline && gutter <= cycles);
    const load = lines.find(({ code }) => code.includes("DataCopy(xLocal"));
    assert.deepEqual(load.kinds, [load.gutter]);
    assert.ok(load.gutter > cycles / 2 && load.gutter <= pipes.MTE2.busy);

    const wait = (await visit(example("tiled_add"), lineFigures)).find(({ code }) => /WaitFlag.*V_MTE2/.test(code));
    const [longer, shorter] = wait.stalls.map((stall) => stall.cycles);
    assert.ok(wait.gutter >= longer && wait.gutter <= longer + shorter);
  });

  test("each core shows its own stalls, and only the slowest a critical path", async () => {
    const file = scene("uneven");
    const { cores, slowest_core: slowest } = reportOf(file).launches[0];
    await visit(file, async (user) => {
      assert.equal((await user.state()).core, slowest);
      assert.ok((await user.page.locator("#source .critical").count()) > 0);
      await user.press("ArrowUp");
      assert.match(await user.text(".stalls th"), new RegExp(`core ${slowest - 1}$`));
      assert.ok(numberIn(await user.text(".stalls td + td")) < cores[slowest - 1].cycles);
      assert.match(await user.text("#details"), new RegExp(`The critical path ends on core ${slowest}`));
      assert.equal(await user.page.locator("#source .critical, #details .path").count(), 0);
    });
  });

  test("a launch that ran out of cycles marks the cut, after which Scalar is not busy", async () => {
    const file = example("tiled_add", "--max-cycles", "100");
    const { cut_at: cut } = reportOf(file).launches[0].cores[0];
    await visit(file, async (user) => {
      assert.equal((await user.state()).cursor, cut);
      assert.match(await user.text("#unit-0"), /was cut off/);
      assert.match(await user.text("#story"), /cut off here/);
      await user.press("Escape");
      assert.match(await user.text(".pipes"), /Scalar\s+\d%/);
    });
  });

  test("the cursor stays in the window, and a line's figure within its length", () =>
    visit(example("double_buffered_add", "--window", "cycles=2000..5000"), async (user) => {
      await user.press("ArrowRight", "ArrowLeft", "ArrowLeft", "ArrowLeft");
      assert.equal((await user.state()).cursor, 2000);
      assert.equal(await user.text("#source-scope"), "core 0, cycles 2,000 to 5,000");
      const most = Math.max(...(await lineFigures(user)).map(({ gutter }) => gutter));
      assert.ok(most > 2000 && most <= 3000);
    }));

  test("a window that holds only some cores stacks them, and the keys go from one to the next", () =>
    visit(scene("uneven", "--window cycles=10000..12000"), async (user) => {
      assert.equal((await user.state()).core, 15);
      for (const core of [10, 5, 0, 0]) {
        await user.press("ArrowUp");
        assert.equal((await user.state()).core, core);
        assert.equal((await user.find("Exp")).rgba[3], 255);
      }
      await user.click(".cores >> text='core 3'");
      assert.match(await user.text("#core-panel"), /holds nothing of this core/);
    }));
}
