// Uses the timeline page as a person would. Run it as: node tests/viewer/page_test.js build/bin/aivsim
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { browser, visit } from "./browser.js";
import { testClassroom } from "./classroom.js";
import { testFaults } from "./faults.js";
import { testFigures } from "./figures.js";
import { testKeys } from "./keys.js";
import { testRandomRuns } from "./random_runs.js";
import { example, HOSTILE_PATH, scene } from "./runs.js";

after(() => browser.close());

testFigures();
testRandomRuns();
testFaults();
testClassroom();
testKeys(visit);

const add = example("add_256");
const width = ({ from, to }) => to - from;

test("keys and the mouse zoom, pan and measure, and a reload keeps the view", () =>
  visit(add, async (user) => {
    const { mouse, keyboard } = user.page;
    const whole = await user.state();
    await user.press("w", "w", "w");
    const zoomed = await user.state();
    assert.ok(width(zoomed) < 0.6 * width(whole));
    await user.press("d");
    assert.ok((await user.state()).from > zoomed.from);
    await user.press("0");
    assert.deepEqual(await user.state(), whole);

    const before = await user.find("Add");
    await mouse.move(before.x, before.y);
    await mouse.wheel(0, -300);
    await user.page.waitForURL(/cycles=/);
    assert.ok(Math.abs((await user.find("Add")).x - before.x) < 5, "the point under the mouse stays");

    const wheeled = await user.state();
    await user.page.reload();
    await user.drawn();
    assert.ok(Math.abs((await user.state()).from - wheeled.from) <= 1);

    await keyboard.down("Shift");
    await mouse.move(400, 200);
    await mouse.down();
    await mouse.move(800, 200);
    await mouse.up();
    await keyboard.up("Shift");
    assert.ok(Math.abs(width((await user.state()).ruler) / width(wheeled) - 400 / 1234) < 0.02);
  }));

test("an instruction shows its line, its operands and what it waited for", () =>
  visit(add, async (user) => {
    await user.clickOn("Add");
    const details = await user.text("#details");
    assert.match(details, /Writes\s+zLocal\[0\.\.256\)/);
    assert.match(details, /Reads\s+xLocal\[0\.\.256\)/);
    assert.match(details, /Waited for\s+DataCopy → yLocal/);
    assert.match(await user.text("#source .on"), /Add\(zLocal, xLocal, yLocal, LENGTH\)/);
    assert.match(await user.text("#ub"), /xLocal\s+Vector reads[^]*zLocal\s+Vector writes/);

    for (const cause of ["WaitFlag MTE2_V id 0", "SetFlag MTE2_V id 0", "DataCopy → yLocal"]) {
      await user.press("[");
      assert.equal(await user.text("#details h3"), cause);
    }
    assert.match(await user.text("#details"), /Reads\s+y\[0\.\.256\)[^]*Critical/);
  }));

test("a line shows its instructions and cycles, and dims the others", () =>
  visit(add, async (user) => {
    const { start, end } = await user.find("Add");
    await user.click("#source .row:has-text('Add(zLocal')");
    assert.match(await user.text("#details"), new RegExp(`Add \\(Vector, line \\d+\\)\\s+1\\s+${end - start}\\s`));
    assert.match(await user.text("#source .on .cycles"), new RegExp(`^${end - start}$`));
    assert.equal((await user.find("Add")).rgba[3], 255);
    assert.ok((await user.find("DataCopy")).rgba[3] < 128);
  }));

test("the diagram steps through the copies, the flags and the Add, forward and back, and plays", () =>
  visit(add, async (user) => {
    const look = () =>
      user.page.evaluate(() => ({
        busy: [...document.querySelectorAll(".unit.busy:not(#unit-0) b")].map((name) => name.textContent).join(),
        raised: [...document.querySelectorAll(".flag.raised")].map((flag) => flag.textContent.slice(1)).join(),
        queued: document.querySelector("#queue-2").textContent,
        title: document.querySelector("#diagram-title").textContent,
      }));
    const seen = [await look()];
    do {
      await user.press("ArrowRight");
      seen.push(await look());
    } while (seen.at(-1).title !== seen.at(-2).title);
    const sequence = (key) => [...new Set(seen.map((moment) => moment[key]).filter(Boolean))];
    assert.deepEqual(sequence("busy"), ["MTE2", "Vector", "MTE3"]);
    assert.deepEqual(sequence("raised"), ["MTE2_V id 0", "V_MTE3 id 0"]);
    assert.ok(seen.some(({ queued }) => /queue: 3.*Add.*wait MTE2_V/.test(queued)));

    await user.click("#step-back");
    assert.deepEqual(await look(), seen.at(-3));
    await user.click("#play");
    await user.page.waitForSelector("#play:text-is('Play')");
    assert.deepEqual(await look(), seen.at(-1));
  }));

test("a race leads to both its lines and both its instructions", () =>
  visit(example("tiled_add_racy"), async (user) => {
    await user.click("#findings .chip");
    const lines = await user.page.locator("#source .on code").allInnerTexts();
    assert.deepEqual(
      lines.map((line) => line.trim().split(",")[0]),
      ["DataCopy(xLocal", "Add(zLocal"],
    );
    assert.match(await user.text("#details"), /write-after-read[^]*SetFlag<HardEvent::V_MTE2>/);
    assert.match(await user.text("#ub"), /xLocal\s+race: MTE2 writes, Vector reads/);
    await user.click("#details .side >> nth=1 >> text=from cycle");
    assert.match(await user.text("#details"), /^DataCopy → xLocal[^]*write-after-read[^]*tile 1/);
  }));

test("search, colours and the overview work on 48 cores", () =>
  visit(scene("add 48 4 4096 1"), async (user) => {
    assert.match(await user.text("#legend"), /xQueue\[1\][^]*TQue's flag/);
    const box = await user.page.locator("#overview").boundingBox();
    await user.page.mouse.click(600, box.y + 4 + 2 * 20.5);
    await user.drawn();
    assert.match(await user.text("#diagram-title"), /^Core 20 /);

    const byBuffer = (await user.find("Add")).rgba;
    await user.page.selectOption("#colouring", "tile");
    await user.drawn();
    assert.notDeepEqual((await user.find("Add")).rgba, byBuffer);
    assert.deepEqual((await user.find("Add")).rgba, (await user.find("DataCopy")).rgba);

    await user.press("/");
    await user.page.keyboard.type("vadd zqueue[1]");
    await user.press("Enter", "Enter", "Enter");
    assert.equal(await user.text("#matches"), "43 of 96");
    assert.equal((await user.state()).core, 21);

    await user.press("Escape");
    await user.click("#compact");
    await user.clickOn("DataCopy");
    assert.match(await user.text("#details"), /MTE2, core 21, block 21/);
  }));

test("the theme follows the system until the button is pressed", () =>
  visit(add, async (user) => {
    const background = () => user.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await user.page.emulateMedia({ colorScheme: "dark" });
    await user.page.waitForSelector("html.dark");
    assert.notEqual(await background(), light);
    await user.click("#theme");
    assert.equal(await background(), light);
    await user.page.emulateMedia({ colorScheme: "light" });
  }));

test("a window says what it left out, and keeps the totals of the run", () =>
  visit(scene("add 2 20 64 300", "--window launch=3..,core=1,cycles=2000..3000"), async (user) => {
    assert.match(await user.text("#notes"), /holds 200 launches.*launch=203\.\./);
    assert.match(await user.text("#details"), /Whole run: 300 launches/);
    await user.click(".launch >> nth=7");
    assert.match(await user.page.locator("#launch option:checked").textContent(), /^launch 10: queued_add/);
    const { from, to, core } = await user.state();
    assert.ok(from > 1900 && to < 3100 && core === 1);
    await user.press(".", "ArrowRight", "s", "s", "s", "ArrowUp", "f", "m", "[", "]");
  }));

test("hostile names and source show as text, and a deadlock as a wait for ever", () =>
  visit(scene("deadlock"), async (user) => {
    assert.equal(await user.text("#kernel"), "卡住");
    assert.equal(await user.page.locator("#file option:checked").textContent(), HOSTILE_PATH.split("/").at(-1));
    assert.ok((await user.text("#source")).includes(`// </script><img src=x onerror="alert('<!--')"> /*DATA*/`));
    assert.match(await user.text("#legend"), /auto-sync/);
    await user.clickOn("WaitFlag");
    assert.match(await user.text("#unit-2"), /waits for MTE2 for ever/);
    await user.press("e");
    assert.match(await user.text("#details"), /error: deadlock/);
    assert.equal(await user.page.locator("img").count(), 0);
  }));

test("a program that launches nothing still gets a page", () =>
  visit(scene("nothing"), async (user) => {
    assert.equal(await user.text("#kernel"), "no launch");
    await user.press("w", ".", "ArrowRight", " ", "e", "n", "?");
    assert.match(await user.text("#help"), /Reading the timeline/);
  }));

test("at 200,000 instructions a frame draws by the pixel, not by the instruction", () =>
  visit(scene("add 1 13400 8 1"), async (user) => {
    const { instructions, mostCalls } = await user.page.evaluate(async () => {
      const [{ state }, { zoom }] = await Promise.all([import("aivsim/state.js"), import("aivsim/actions.js")]);
      const calls = [];
      for (const name of ["fillRect", "stroke", "fillText"]) {
        const original = CanvasRenderingContext2D.prototype[name];
        CanvasRenderingContext2D.prototype[name] = function (...words) {
          ++calls[calls.length - 1];
          original.apply(this, words);
        };
      }
      for (let level = 0; level < 14; ++level) {
        calls.push(0);
        zoom(2);
        await new Promise(requestAnimationFrame);
      }
      return { instructions: state.core.instructions.length, mostCalls: Math.max(...calls) };
    });
    assert.ok(instructions >= 200_000, `${instructions} instructions`);
    assert.ok(mostCalls > 100 && mostCalls < 15_000, `${mostCalls} calls in one frame`);
  }));
