// A run's faults are in view as soon as its page opens.
import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./browser.js";
import { lineFigures } from "./figures.js";
import { reportOf, scene } from "./runs.js";

export function testFaults() {
  test("a race in launch 230 of 250 is kept, and the page opens on it", () =>
    visit(scene("late"), async (user) => {
      assert.match(await user.text("#findings .chip.error"), /read-after-write .* launch 230$/);
      assert.match(await user.text("#launch option:checked"), /^launch 230: .*read-after-write/);
      assert.match(await user.text("#details"), /MTE2 writes.* from cycle/);
      await user.press("k");
      assert.match(await user.text("#launch option:checked"), /^launch 199/);
      await user.click("#findings .chip.error");
      assert.match(await user.text("#launch option:checked"), /^launch 230/);
    }));

  test("an error outside the window shows at the top, with the window that holds it", () =>
    visit(scene("late", "--window launch=1..3"), async (user) => {
      await user.click("#findings .chip.error");
      assert.match(await user.text("#details"), /error: read-after-write[^]*--window launch=230/);
      assert.match(await user.text("#source .on"), /Adds\(tile/);
    }));

  test("a deadlock opens on its core, at its wait, which counts only until the launch ends", async () => {
    const file = scene("dead");
    const { cycles, pipes } = reportOf(file).launches[0].cores[2];
    await visit(file, async (user) => {
      assert.match(await user.text("#diagram-title"), /^Core 2 /);
      assert.match(await user.text("#unit-2"), /waits for MTE2 for ever/);
      assert.match(await user.text("#source .on"), /WaitFlag/);
      await user.press("m");
      assert.equal((await user.state()).ruler.to, cycles);
      const wait = (await lineFigures(user)).find(({ code }) => code.includes("WaitFlag"));
      assert.equal(wait.gutter, pipes.V.stalls["wait-flag"]);
    });
  });

  test("lines are named with their files where there are several", () =>
    visit(scene("files"), async (user) => {
      assert.match(await user.text("#findings .chip"), /stage\.h:7 and .*\.asc:\d+$/);
      assert.match(await user.text("#details"), /Help: before .*\.asc:\d+, make V wait/);
      for (const key of ["0", ".", "Escape"]) {
        await user.press(key);
        assert.doesNotMatch(await user.text("#details"), /\bline \d/);
      }
    }));

  test("an accepted finding shows as accepted, and not as an error", () =>
    visit(scene("files", "--allow read-after-write"), async (user) => {
      assert.match(await user.text("#findings .chip.accepted"), /read-after-write \(accepted\)/);
      assert.equal(await user.page.locator(".error:not(:empty), [data-finding=error]").count(), 0);
    }));

  test("a finding of the host shows at the top, and leads to its line", () =>
    visit(scene("host"), async (user) => {
      await user.click("#findings .chip.error:has-text('out-of-bounds'):has-text('on the host')");
      assert.match((await user.page.locator("#source .on").allInnerTexts()).join(), /aclrtMemset/);
    }));
}
