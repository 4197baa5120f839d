// Makes real reports with the aivsim command that the first argument names, and opens them in Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const SKIPPED = 77;

function skip(missing) {
  console.log(`skipped: ${missing} is not installed; ./run.sh test installs it`);
  process.exit(SKIPPED);
}

const executablePath = ["chromium", "chromium-browser"]
  .flatMap((name) => (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name)))
  .find((file) => fs.existsSync(file) && spawnSync(file, ["--version"]).status === 0);
if (!executablePath) skip("Chromium");
const { chromium } = await import("playwright-core").catch(() => skip("playwright-core"));

const aivsim = path.resolve(process.argv[2]);
const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "aivsim-viewer-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));

export const browser = await chromium.launch({ executablePath });
const context = await browser.newContext({ viewport: { width: 1366, height: 720 } });
context.setDefaultTimeout(60_000);

function execute(program, words, environment = {}) {
  const env = { ...process.env, AIVSIM_CACHE: path.join(path.dirname(aivsim), "../test-cache"), ...environment };
  const result = spawnSync(program, words, { cwd: folder, env, encoding: "utf8" });
  assert.ok(result.status === 0 || result.status === 1, result.stderr);
}

let pages = 0;

/** Returns the page of one of the examples. */
export function example(name) {
  execute(aivsim, ["run", path.join(root, "examples", `${name}.asc`), "--html", `${name}.html`]);
  return path.join(folder, `${name}.html`);
}

/** scenes.asc is compiled under this name. */
export const HOSTILE_PATH = "</script><img src=x onerror='alert(1)'> \"中文\".asc";

/** Returns the page of one of the runs in scenes.asc. */
export function scene(words, options = "") {
  const program = path.join(folder, "scenes");
  if (!fs.existsSync(program)) {
    const source = path.join(folder, HOSTILE_PATH);
    fs.mkdirSync(path.dirname(source));
    fs.copyFileSync(path.join(root, "tests/viewer/scenes.asc"), source);
    execute(aivsim, ["cc", source, `-I${path.join(root, "examples")}`, "-o", program]);
  }
  const file = `scene-${++pages}.html`;
  execute(program, words.split(" "), { AIVSIM_OPTIONS: `--html ${file} ${options}` });
  return path.join(folder, file);
}

const page = await context.newPage();
let complaints = [];
page.on("console", (message) => complaints.push(`console: ${message.text()}`));
page.on("pageerror", (error) => complaints.push(error.stack));
page.on("dialog", (dialog) => complaints.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
page.on("request", (request) => {
  if (!request.isNavigationRequest() && !request.url().startsWith("data:"))
    complaints.push(`request: ${request.url()}`);
});

/** A user at the page. Each action waits until the page has drawn its effect. */
class Visitor {
  page = page;

  drawn() {
    return page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  }

  async press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
    await this.drawn();
  }

  async click(selector) {
    await page.click(selector);
    await this.drawn();
  }

  text(selector) {
    return page.innerText(selector);
  }

  /** The part of the page's state that is plain data. */
  state() {
    return page.evaluate(async () => {
      const { view, cursor, core, ruler } = (await import("aivsim/state.js")).state;
      return { ...view, cursor, core: core.id, ruler };
    });
  }

  /** The middle of the first bar or stall of the shown core that comes from a call to `api`, and its colour. */
  find(api) {
    return page.evaluate(async (wanted) => {
      const { state } = await import("aivsim/state.js");
      const layout = (await import("aivsim/timeline.js")).currentLayout();
      const one = state.core.instructions.find(({ shape }) => shape.api === wanted);
      const band = layout.bandOf(one);
      const [x, y] = [layout.x((one.start + 3 * one.end) / 4), band.y + band.height - 4];
      const canvas = document.getElementById("lanes");
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(canvas, -Math.round(x), -Math.round(y));
      const box = canvas.getBoundingClientRect();
      return {
        x: box.x + x,
        y: box.y + y,
        start: one.start,
        end: one.end,
        rgba: [...copy.getImageData(0, 0, 1, 1).data],
      };
    }, api);
  }

  async clickOn(api) {
    const { x, y } = await this.find(api);
    await page.mouse.click(x, y);
    await this.drawn();
  }
}

/** Lets `act` use the page, and fails on any console message, error, dialog or request. */
export async function visit(file, act) {
  complaints = [];
  await page.goto("about:blank");
  await page.goto(pathToFileURL(file).href);
  const visitor = new Visitor();
  try {
    await visitor.drawn();
    await act(visitor);
  } finally {
    assert.deepEqual(complaints, []);
  }
}
