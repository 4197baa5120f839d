// All that the user can change. Views draw it, and draw again on the next frame after it changed.
import { isError, run } from "./data.js";
import { browserLanguage } from "./language.js";
import { Launch, remembered } from "./launch.js";

/** @import { LaunchData, SourceLine } from "./data.js" */
/** @import { Buffer, Finding, Instruction, Stall } from "./launch.js" */

/**
 * At most one member is there.
 * @typedef {{instruction?: Instruction, stall?: Stall, line?: SourceLine,
 *   finding?: Finding, buffer?: Buffer}} Selection
 */

export const launchOf = remembered((/** @type {LaunchData} */ data) => new Launch(data));

/** Stands in where the program launched nothing, or nothing in the window. @type {LaunchData} */
const NO_LAUNCH = {
  number: 0,
  kernel: "",
  block_dim: 0,
  task_us: 0,
  completed: true,
  slowest_core: 0,
  from: 0,
  to: 0,
  entry: { file: "", line: 0 },
  cores: [{ id: 0, blocks: 0, cycles: 0, ub_bytes: 0, pipes: {} }],
  path_lines: [],
  findings: [],
  marks: [],
  activity: [],
  shapes: [],
  ub: [],
  instructions: [],
  operands: [],
  reasons: [],
  stall_spans: [],
  longest_stalls: [],
  blocks: [],
  buffer_events: [],
  path: [],
};

const empty = launchOf(NO_LAUNCH);

export const state = {
  launch: empty,
  /** The one that the source, the diagram and the UB map show. */
  core: empty.cores[0],
  /** The cycles on the screen. */
  view: { from: 0, to: 1 },
  cursor: 0,
  /** @type {Selection} */
  selection: {},
  /** A stretch that the user has measured. @type {{from: number, to: number} | undefined} */
  ruler: undefined,
  query: "",
  colouring: "buffer",
  arrows: true,
  path: true,
  /** Whether each core is a thin strip. */
  compact: false,
  dark: false,
  language: browserLanguage,
  playing: false,
  /** Counts the changes of the window's size, and of the timeline's. */
  resized: 0,
};

/** @typedef {keyof typeof state} Key */

/** @type {{keys: Key[] | undefined, draw: () => void}[]} */
const views = [];
/** @type {Set<string>} */
let changed = new Set();

function drawChanged() {
  const keysNow = changed;
  changed = new Set();
  for (const { keys, draw } of views) if (!keys || keys.some((key) => keysNow.has(key))) draw();
}

/** @param {Partial<typeof state>} patch */
export function update(patch) {
  for (const [key, value] of Object.entries(patch)) {
    if (state[/** @type {Key} */ (key)] === value) continue;
    if (changed.size === 0) requestAnimationFrame(drawChanged);
    changed.add(key);
  }
  Object.assign(state, patch);
}

/** @param {() => void} draw @param {Key[]} [keys] what it depends on; by default everything */
export function watch(draw, keys) {
  views.push({ keys: keys && [...keys, "launch", "language"], draw });
}

/** The launch to start with: the first with an error, else the first of the kernel that took most time. */
export function firstLaunch() {
  const faulty = run.launches.find(({ findings }) => findings.some(isError));
  const ranked = [...run.kernels].sort((a, b) => b.total_us - a.total_us);
  const slow = run.launches.find(({ kernel, instructions }) => kernel === ranked[0].kernel && instructions.length > 0);
  return faulty ?? slow ?? run.launches[0] ?? { ...NO_LAUNCH };
}
