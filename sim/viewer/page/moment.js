// What a core is doing at one cycle, and the cycles at which that changes.
import { fires, isWork } from "./data.js";
import { SCALAR } from "./format.js";
import { lanesOf } from "./lanes.js";
import { remembered } from "./launch.js";
import { firstIndex } from "./track.js";

/** @import { Core, Instruction, Stall } from "./launch.js" */

/**
 * @typedef {object} PipeMoment
 * @property {Instruction[]} queue oldest first
 * @property {Instruction[]} running
 * @property {Stall | undefined} stall
 * @property {boolean} busy
 */

/** A wait stays at the head of its queue while it holds the pipe. @param {Instruction} one */
const leavesQueue = (one) => (isWork(one.shape) || fires(one.shape) ? one.start : one.end);

/** For each pipe and instruction: when all up to it have ended. */
const endedBy = remembered((/** @type {Core} */ core) =>
  core.pipes.map((list) => {
    let latest = 0;
    return Float64Array.from(list, ({ end }) => (latest = Math.max(latest, end)));
  }),
);

/** Those that have been issued by `time` and did not end before it. @param {Core} core @param {number} time */
function liveAt(core, time) {
  return core.pipes.map((list, pipe) => {
    const ends = endedBy(core)[pipe];
    const first = firstIndex(list.length, (i) => ends[i] >= time);
    return list
      .slice(
        first,
        firstIndex(list.length, (i) => list[i].issued > time),
      )
      .filter(({ end }) => end >= time);
  });
}

/** @param {Core} core @param {number} time @returns {PipeMoment[]} */
export function pipesAt(core, time) {
  const lanes = lanesOf(core);
  return liveAt(core, time).map((live, pipe) => {
    const running = live.filter(({ shape, start, end }) => isWork(shape) && start <= time && time < end);
    return {
      queue: pipe === SCALAR ? [] : live.filter((one) => leavesQueue(one) > time),
      running,
      stall: lanes.pipes[pipe].stalls.at(time),
      busy: pipe === SCALAR ? lanes.scalarBusy.at(time) === null : running.length > 0,
    };
  });
}

/** The one whose call Scalar is making. @param {Core} core @param {number} time */
export const beingIssued = ({ instructions }, time) =>
  instructions.at(firstIndex(instructions.length, (i) => instructions[i].issued >= time));

/** @typedef {{instruction: Instruction, what: "issued" | "starts" | "ends"}} Happening */

/** In the order of cause and effect. @param {Core} core @param {number} time @returns {Happening[]} */
export function happeningsAt(core, time) {
  /** @type {Happening[]} */
  const happenings = [];
  for (const instruction of liveAt(core, time)
    .flat()
    .sort((a, b) => a.id - b.id)) {
    const { shape, issued, start, end } = instruction;
    if (issued === time && shape.pipe !== SCALAR) happenings.push({ instruction, what: "issued" });
    if (start === time && end > time && !fires(shape)) happenings.push({ instruction, what: "starts" });
    if (end === time) happenings.push({ instruction, what: "ends" });
  }
  return happenings;
}

/** Each flag's sets and waits, in order of their ends. */
const flagsOf = remembered((/** @type {Core} */ core) => {
  /** @type {Map<string, {sets: Instruction[], waits: Instruction[]}>} */
  const flags = new Map();
  for (const one of core.instructions) {
    if (!one.shape.event) continue;
    const name = one.shape.detail.en;
    if (!flags.has(name)) flags.set(name, { sets: [], waits: [] });
    flags.get(name)?.[one.shape.role === "set" ? "sets" : "waits"].push(one);
  }
  return [...flags].sort(([a], [b]) => (a < b ? -1 : 1));
});

/** A flag counts as raised in the cycle in which a wait takes it, or it could never be seen.
 * @param {Core} core @param {number} time */
export function flagsAt(core, time) {
  return flagsOf(core).map(([name, { sets, waits }]) => {
    const set = sets[firstIndex(sets.length, (i) => sets[i].end > time) - 1];
    const wait = waits[firstIndex(waits.length, (i) => waits[i].end >= time)];
    const raised = (set !== undefined && (set.releases?.end ?? Infinity) >= time) || wait?.setEarlier === true;
    return {
      name,
      raised,
      awaited: !raised && wait?.start <= time,
      instruction: raised ? (set ?? wait) : (wait ?? set),
    };
  });
}

const stepsOf = remembered((/** @type {Core} */ core) => {
  const times = [];
  for (const { shape, issued, start, end, blocked } of core.instructions)
    times.push(issued, fires(shape) ? end : start, blocked ? start : end);
  for (const { start, end } of [...core.blocks, ...core.stalls[SCALAR]])
    times.push(start, Math.min(end, core.totals.cycles));
  return Float64Array.from(times).sort();
});

/** The nearest cycle after or before `time` at which something happens.
 * @param {Core} core @param {number} time @param {number} direction @returns {number | undefined} */
export function stepFrom(core, time, direction) {
  const steps = stepsOf(core);
  if (direction > 0) return steps[firstIndex(steps.length, (i) => steps[i] > time)];
  return steps[firstIndex(steps.length, (i) => steps[i] >= time) - 1];
}
