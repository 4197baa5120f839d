// The page on a projector, and in Chinese.
import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./browser.js";
import { example, scene } from "./runs.js";

/** Where English would be the page's own: not the user's code and names, nor the checker's words. */
const OWN_TEXTS =
  "h2, h4, th, td:first-child, " +
  "button:not(.chip, .slot, .launch), label, #legend, #diagram, #story, #verdict, #facts, #notes, #help, summary";
const ENGLISH = /\b(the|of|for|at|to|is|waits?(?! [A-Z])|cycles?|cores?|lines?|launch(?!=)|queue|busy|idle|bytes)\b.*/;

/** @param {import("./visitor.js").Visitor} user */
const englishIn = async (user) =>
  (await user.page.locator(OWN_TEXTS).filter({ visible: true }).allInnerTexts()).flatMap(
    (text) => ENGLISH.exec(text) ?? [],
  );

export function testClassroom() {
  test("the page follows the browser's language, and a reload keeps the switch", () =>
    visit(
      example("tiled_add_racy"),
      async (user) => {
        assert.match(await user.text("#details"), /^错误：write-after-read\s+读后写/);
        assert.equal(await user.page.getAttribute("#search", "placeholder"), "搜索  /");
        await user.click("#language");
        assert.match(await user.text("#details"), /^error: write-after-read\s+A buffer/);
        await user.page.waitForURL(/lang=en/);
        await user.page.reload();
        await user.drawn();
        assert.match(await user.text("#verdict"), /^Bound by/);
        assert.equal(await user.page.getAttribute("#search", "placeholder"), "Search  /");
      },
      { locale: "zh-CN" },
    ));

  test("no view keeps English words in Chinese", async () => {
    for (const file of [scene("add 2 6 2048 201", "--window cycles=100.."), scene("dead")]) {
      await visit(
        file,
        async (user) => {
          for (const key of ["0", "Escape", ".", ".", ".", "]", "ArrowRight", "ArrowRight", "?", "Escape"]) {
            await user.press(key);
            assert.deepEqual(await englishIn(user), []);
          }
          for (const target of ["#source .row:has(.cycles .stalled) >> nth=0", ".buffer >> nth=0"]) {
            await user.click(target);
            assert.deepEqual(await englishIn(user), []);
          }
        },
        { locale: "zh-CN" },
      );
    }
  });

  for (const locale of ["en-US", "zh-CN"]) {
    test(`at 1024 x 768 nothing is cut off, in ${locale}`, () =>
      visit(
        scene("add 4 16 2048 30"),
        async (user) => {
          await user.press(...Array(30).fill("ArrowRight"));
          assert.ok((await user.page.locator(".slot").count()) > 2);
          const cut = await user.page.$$eval(
            "html, header, .title, h2, .toolbar, #source, .slot, .queue, .unit, #diagram",
            (all) =>
              all
                .filter(
                  (one) =>
                    one.scrollWidth > one.clientWidth + (one.matches(".unit") ? 12 : 0) ||
                    (one.id !== "source" && one.scrollHeight > one.clientHeight),
                )
                .map((one) => `${one.localName}#${one.id}.${one.className}`),
          );
          assert.deepEqual(cut, []);
          const copy = await user.page.locator(".row:has-text('DataCopy(xLocal') code").first().boundingBox();
          assert.ok(copy.height < 20, "a line of 36 characters takes one row");
        },
        { locale, width: 1024, height: 768 },
      ));
  }
}
