// The keyboard, which is tested in both browsers.
import assert from "node:assert/strict";
import { test } from "node:test";

import { scene } from "./runs.js";

/** @import { Visitor } from "./visitor.js" */

/** Returns how many it took. @param {Visitor} user @param {string} wanted */
async function tabTo(user, wanted) {
  let tabs = 0;
  for (; (await user.focused()) !== wanted; ++tabs) {
    assert.ok(tabs < 30, `${wanted} is out of reach`);
    await user.page.keyboard.press("Tab");
  }
  return tabs;
}

/** @param {Visitor} user @param {string} selector */
const valueOf = (user, selector) => user.page.$eval(selector, ({ value }) => value);

/** @param {(file: string, act: (user: Visitor) => Promise<void>) => Promise<void>} visit */
export function testKeys(visit) {
  const file = scene("add 2 2 64 200");

  test("Tab passes 200 launches at once, and reaches the source's lines and the splitter", () =>
    visit(file, async (user) => {
      assert.ok((await tabTo(user, "select#colouring")) < 10);
      await tabTo(user, "div#splitter");
      const height = () => user.page.$eval("#timeline", ({ clientHeight }) => clientHeight);
      const before = await height();
      await user.press("ArrowDown");
      // Firefox lays out in fractions of a pixel.
      assert.ok(Math.abs((await height()) - before - 30) <= 1);
      await tabTo(user, "div#source");
      await user.press("ArrowDown");
      const line = Number(await user.text("#source .on .number"));
      await user.press("ArrowDown");
      assert.equal(Number(await user.text("#source .on .number")), line + 1);
      await tabTo(user, "button#step");
      await user.press("Enter");
      assert.ok((await user.state()).cursor > 0);
    }));

  test("a menu keeps only the keys that choose in it, and those only until Esc", () =>
    visit(file, async (user) => {
      await tabTo(user, "select#colouring");
      await user.press("ArrowDown");
      assert.match(await user.text("#legend"), /tile 0/);
      await user.press("ArrowRight");
      assert.ok((await user.state()).cursor > 0);
      await user.page.focus("#colouring");
      await user.press(" ");
      assert.ok((await user.state()).playing);
      await user.press(" ");
      await user.page.focus("#colouring");
      const { core } = await user.state();
      await user.press("Escape", core === 0 ? "ArrowDown" : "ArrowUp");
      assert.equal((await user.state()).core, 1 - core);
      assert.equal(await valueOf(user, "#colouring"), "tile");
    }));

  test("a control that the mouse used keeps no key", () =>
    visit(file, async (user) => {
      await user.click("#arrows");
      await user.press(" ");
      assert.ok((await user.state()).playing);
      assert.equal(await user.page.$eval("#arrows", ({ checked }) => checked), false);
      await user.press(" ", "j");
      assert.equal(await valueOf(user, "#launch"), "1");
    }));

  test("after a search, N, P and Enter go from match to match", () =>
    visit(file, async (user) => {
      await user.press("/");
      await user.page.keyboard.type("DataCopy");
      await user.press("Enter");
      const first = parseInt(await user.text("#matches"));
      await user.press("n", "n", "Enter", "p");
      assert.equal(await user.text("#matches"), `${first + 2} of 12`);
      assert.equal(await valueOf(user, "#search"), "DataCopy");
    }));
}
