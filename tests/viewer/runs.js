// Makes real reports with the aivsim command that the first argument names.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const SKIPPED = 77;

/** @param {string} missing @returns {never} */
export function skip(missing) {
  console.log(`skipped: ${missing} is not installed; ./run.sh test installs it`);
  process.exit(SKIPPED);
}

/** The first of these programs that is on the PATH and works. @param {string[]} names */
export const findBrowser = (...names) =>
  names
    .flatMap((name) => (process.env.PATH ?? "").split(path.delimiter).map((one) => path.join(one, name)))
    .find((file) => fs.existsSync(file) && spawnSync(file, ["--version"]).status === 0) ?? skip(names[0]);

const aivsim = path.resolve(process.argv[2]);
const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "aivsim-viewer-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));

function execute(program, words, environment = {}) {
  const env = { ...process.env, AIVSIM_CACHE: path.join(path.dirname(aivsim), "../test-cache"), ...environment };
  const result = spawnSync(program, words, { cwd: folder, env, encoding: "utf8" });
  assert.ok([0, 1, 3].includes(result.status), result.stderr);
}

let pages = 0;

/** Returns the page of one of the examples. */
export function example(name, ...options) {
  const file = `${name}-${++pages}.html`;
  execute(aivsim, [
    "run",
    path.join(root, "examples", `${name}.asc`),
    "--html",
    file,
    "--json",
    `${file}.json`,
    ...options,
  ]);
  return path.join(folder, file);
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
    execute(aivsim, [
      "cc",
      source,
      `-I${path.join(root, "examples")}`,
      `-I${path.join(root, "tests/viewer")}`,
      "-o",
      program,
    ]);
  }
  const file = `scene-${++pages}.html`;
  execute(program, words.split(" "), { AIVSIM_OPTIONS: `--html ${file} --json ${file}.json ${options}` });
  return path.join(folder, file);
}

/** The JSON report of the run that made a page. @param {string} page */
export const reportOf = (page) => JSON.parse(fs.readFileSync(`${page}.json`, "utf8"));
