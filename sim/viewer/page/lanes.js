// Sorts a core's instructions into the tracks that the timeline draws.
import { fires, isWork } from "./data.js";
import { PIPES, SCALAR } from "./format.js";
import { remembered } from "./launch.js";
import { Track } from "./track.js";

/** @import { Core, Instruction, Stall } from "./launch.js" */

/** More instructions in flight than this overlap like shingles. */
const MOST_ROWS = 4;

/**
 * @typedef {object} Lane
 * @property {Track<Instruction>[]} rows work
 * @property {Track<Instruction>} syncs each at the moment when it fires or lets its pipe go on
 * @property {Track<Stall>} stalls
 */

/**
 * @typedef {object} Lanes
 * @property {Lane[]} pipes
 * @property {Track<Instruction>} issues when Scalar handed each piece of work to its pipe
 * @property {Track<null>} scalarBusy
 * @property {Track<Instruction>} waits those that have an arrow, each where it ends
 */

/** @param {Instruction[]} instructions */
function atTheirEnds(instructions) {
  /** @type {Track<Instruction>} */
  const track = new Track();
  for (const one of instructions.sort((a, b) => a.end - b.end)) track.add(one, one.end, one.end);
  return track;
}

/** @param {Instruction[]} work */
function packed(work) {
  /** @type {Track<Instruction>[]} */
  const rows = [new Track()];
  for (const instruction of work) {
    let row = rows.find((track) => track.end <= instruction.start);
    if (!row && rows.length < MOST_ROWS) rows.push((row = new Track()));
    row ??= rows.reduce((a, b) => (b.end < a.end ? b : a));
    row.add(instruction, instruction.start, instruction.end);
  }
  return rows;
}

/** @param {Core} core @param {number} pipe @returns {Lane} */
function laneOf(core, pipe) {
  /** @type {Track<Stall>} */
  const stalls = new Track();
  for (const stall of core.stalls[pipe]) stalls.add(stall, stall.start, stall.end);
  const instructions = core.pipes[pipe];
  return {
    rows: packed(instructions.filter(({ shape }) => isWork(shape))),
    syncs: atTheirEnds(instructions.filter(({ shape }) => !isWork(shape) && shape.origin !== "drain")),
    stalls,
  };
}

/** Scalar is busy for all of a block's time that is no stall. @param {Core} core */
function scalarBusyOf(core) {
  /** @type {Track<null>} */
  const busy = new Track();
  const stalls = core.stalls[SCALAR];
  let next = 0;
  for (const block of core.blocks) {
    let time = block.start;
    for (; next < stalls.length && stalls[next].start < block.end; ++next) {
      if (stalls[next].start > time) busy.add(null, time, stalls[next].start);
      time = Math.max(time, stalls[next].end);
    }
    if (block.end > time) busy.add(null, time, block.end);
  }
  return busy;
}

/** @type {(core: Core) => Lanes} */
export const lanesOf = remembered((core) => {
  /** @type {Track<Instruction>} */
  const issues = new Track();
  for (const one of core.instructions) if (one.shape.role === "work") issues.add(one, one.issued, one.issued);
  return {
    pipes: PIPES.map((_, pipe) => laneOf(core, pipe)),
    issues,
    scalarBusy: scalarBusyOf(core),
    waits: atTheirEnds(core.instructions.filter(({ releasedBy }) => releasedBy && fires(releasedBy.shape))),
  };
});

/** The same lanes with only some instructions. @param {Lanes} lanes @param {(one: Instruction) => boolean} keeps */
export const filteredLanes = (lanes, keeps) => ({
  pipes: lanes.pipes.map(({ rows, syncs, stalls }) => ({
    rows: rows.map((row) => row.filter(keeps)),
    syncs: syncs.filter(keeps),
    stalls: stalls.filter(({ instruction }) => instruction !== undefined && keeps(instruction)),
  })),
  issues: lanes.issues.filter(keeps),
  scalarBusy: lanes.scalarBusy.filter(() => false),
  waits: lanes.waits.filter((wait) => keeps(wait) || (wait.releasedBy !== undefined && keeps(wait.releasedBy))),
});

/** Which row of its lane holds this work. @param {Instruction} work */
export function rowOf(work) {
  const { rows } = lanesOf(work.core).pipes[work.shape.pipe];
  return Math.max(
    0,
    rows.findIndex((row) => row.at(work.start) === work),
  );
}
