// Unpacks a launch's rows of numbers into objects that point at each other.
import { isError, isWork } from "./data.js";
import { PIPES, SCALAR } from "./format.js";
import { numberTiles } from "./tiles.js";
import { firstIndex } from "./track.js";

/** @import { BufferData, CoreTotals, FindingData, LaunchData, RankedLine, Shape, StallReason } from "./data.js" */

/** @typedef {BufferData & {index: number}} Buffer */

/**
 * @typedef {object} Operand
 * @property {string} text "xLocal[0..256)"
 * @property {string} type
 * @property {boolean} inUb
 * @property {boolean} writes
 * @property {number} owner its buffer or its GM allocation, or -1
 * @property {Buffer | undefined} buffer
 * @property {number} from in bytes
 * @property {number} to
 * @property {number} bytes
 */

/**
 * Work is in flight in [start, end). A wait holds its pipe for that time; a set fires at `end`.
 * @typedef {object} Instruction
 * @property {Core} core
 * @property {number} id
 * @property {number} block
 * @property {Shape} shape
 * @property {number} issued
 * @property {number} start
 * @property {number} end
 * @property {Instruction | undefined} behind the one before it on its pipe, if that decided its start
 * @property {Instruction | undefined} releasedBy a wait's set, or the work that a set or barrier waited out
 * @property {Instruction | undefined} releases a set's wait
 * @property {boolean} setEarlier whether a wait's set fired before the timeline starts
 * @property {number} bankConflicts
 * @property {number} hbmWait
 * @property {number} l2Wait
 * @property {boolean} blocked whether it waits for ever
 * @property {number} critical its cycles on the critical path
 * @property {Operand[]} operands
 * @property {Buffer | undefined} buffer the one that it writes, or else reads
 * @property {number} tile -1 if none
 */

/**
 * @typedef {object} Stall
 * @property {Core} core
 * @property {StallReason} reason
 * @property {number} start
 * @property {number} end
 * @property {Instruction | undefined} instruction
 * @property {Instruction | undefined} releasedBy
 */

/** @typedef {{block: number, start: number, end: number}} Block */
/** @typedef {{core: number, pipe: number, start: number, end: number, work?: Instruction}} PathStep */

/**
 * `second` is `at`'s instruction. `isMarked` says that it has one, even if the timeline does not hold it.
 * @typedef {FindingData & {launch: number, isMarked?: boolean, first?: Instruction, second?: Instruction}} Finding
 */

/**
 * @typedef {object} Core
 * @property {number} id
 * @property {CoreTotals} totals
 * @property {RankedLine[]} longestStalls in the whole launch
 * @property {{from: number, to: number}} range the cycles that the lists below cover
 * @property {Instruction[]} instructions in program order
 * @property {Instruction[][]} pipes the same, by pipe
 * @property {Stall[][]} stalls by pipe, in order of time
 * @property {Block[]} blocks
 * @property {Map<Buffer, {change: number, time: number}[]>} buffers
 */

/** The same buffer name can stand for several addresses. @param {BufferData[]} list @returns {Buffer[]} */
function namedBuffers(list) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  const numbers = list.map(({ name }) => totals.set(name, (totals.get(name) ?? 0) + 1).get(name));
  return list.map((buffer, index) => {
    const name = totals.get(buffer.name) === 1 ? buffer.name : `${buffer.name} #${numbers[index]}`;
    return { ...buffer, name, index };
  });
}

export class Launch {
  /** @param {LaunchData} data */
  constructor(data) {
    this.data = data;
    this.cycles = Math.max(...data.cores.map((core) => core.cycles));
    const isStuck = data.findings.some(({ code }) => code === "deadlock") && data.to === this.cycles;
    /** Where the axis ends: after a deadlock, late enough to show the waits that never do. */
    this.end = isStuck ? Math.ceil(1.25 * this.cycles) : Math.max(1, this.cycles);
    /** The cycles that the timeline holds. */
    this.range = { from: data.from, to: data.to };
    this.isWhole = data.from === 0 && data.to === this.cycles;
    /** The same on the axis. */
    this.kept = { from: data.from, to: isStuck ? this.end : data.to };
    /** What starts where a window ends is not known. */
    this.lastMoment = data.to < this.cycles ? Math.max(data.from, data.to - 1) : data.to;
    this.buffers = namedBuffers(data.ub);
    /** @type {Core[]} */
    this.cores = data.cores.map((totals) => ({
      id: totals.id,
      totals,
      longestStalls: [],
      range: this.range,
      instructions: [],
      pipes: PIPES.map(() => []),
      stalls: PIPES.map(() => []),
      blocks: [],
      buffers: new Map(),
    }));
    this.#readInstructions();
    this.#readSpans();
    /** Those of which the timeline holds something. */
    this.keptCores = this.cores.filter(({ blocks, instructions }) => blocks.length + instructions.length > 0);
    /** @type {PathStep[]} */
    this.path = data.path.map(([core, pipe, start, end]) => this.#pathStep({ core, pipe, start, end }));
    /** @type {Finding[]} */
    this.findings = data.findings
      .map((finding, index) => ({
        ...finding,
        launch: data.number,
        isMarked: data.marks[index].at !== 0,
        first: finding.other && this.find(finding.other.core, data.marks[index].other ?? 0),
        second: this.find(finding.at.core, data.marks[index].at),
      }))
      .filter(({ follows }) => !follows);
    this.cores.forEach(numberTiles);
  }

  /** Where a finding happened, as far as the timeline holds it. @param {Finding} finding */
  sceneOf({ at, first, second }) {
    const core = second?.core ?? this.keptCores.find(({ id }) => id === at.core);
    if (!second) return { core, time: core?.totals.cut_at };
    // A wait for ever shows best once its pipe has nothing else in flight.
    const earlier = second.blocked ? second.core.pipes[second.shape.pipe].filter(({ blocked }) => !blocked) : [];
    return {
      core,
      time: earlier.reduce((time, { end }) => Math.max(time, end), Math.max(second.start, first?.start ?? 0)),
    };
  }

  /** What to show first: the error that failed or ended the launch; else the start of its slowest core. */
  opening() {
    const finding = this.findings.find(isError) ?? (this.data.completed ? undefined : this.findings[0]);
    const scene = finding && this.sceneOf(finding);
    const longest = [...this.keptCores].sort((a, b) => b.totals.cycles - a.totals.cycles);
    const core = scene?.core ?? longest[0] ?? this.cores[this.data.slowest_core];
    return { finding, core, cursor: this.nearestMoment(scene?.time ?? 0) };
  }

  /** Within the timeline. @param {number} time */
  nearestMoment(time) {
    return Math.min(Math.max(Math.round(time), this.range.from), this.lastMoment);
  }

  /** @param {number} core @param {number} id */
  find(core, id) {
    if (id === 0) return undefined;
    const list = this.cores[core]?.instructions ?? [];
    const guess = list[id - list[0]?.id];
    const found = guess?.id === id ? guess : list[firstIndex(list.length, (i) => list[i].id >= id)];
    return found?.id === id ? found : undefined;
  }

  /** The path enters work at its start. @param {PathStep} step */
  #pathStep(step) {
    const list = step.pipe === SCALAR ? [] : this.cores[step.core].pipes[step.pipe];
    const work = list[firstIndex(list.length, (i) => list[i].start > step.start) - 1];
    if (work?.start !== step.start || !isWork(work.shape)) return step;
    work.critical += Math.min(step.end, work.end) - step.start;
    return { ...step, work };
  }

  #readInstructions() {
    /** @type {Operand[]} */
    const known = this.data.operands.map(([text, type, inUb, writes, owner, from, to, bytes]) => {
      const buffer = inUb ? this.buffers[owner] : undefined;
      return { text, type, inUb: inUb === 1, writes: writes === 1, owner, buffer, from, to, bytes };
    });
    const made = this.data.instructions.map((row) => {
      const [coreId, id, block, shapeIndex, issued, queued, length, , , , bankConflicts, hbmWait, l2Wait, stuck] = row;
      const operands = row.slice(14).map((index) => known[index]);
      const core = this.cores[coreId];
      const shape = this.data.shapes[shapeIndex];
      /** @type {Instruction} */
      const instruction = {
        core,
        id,
        block,
        shape,
        issued,
        start: issued + queued,
        end: stuck ? this.end : issued + queued + length,
        behind: undefined,
        releasedBy: undefined,
        releases: undefined,
        setEarlier: false,
        bankConflicts,
        hbmWait,
        l2Wait,
        blocked: stuck === 1,
        operands,
        buffer: operands.find((operand) => operand.buffer)?.buffer,
        tile: -1,
        critical: 0,
      };
      core.instructions.push(instruction);
      core.pipes[shape.pipe].push(instruction);
      return instruction;
    });
    this.data.instructions.forEach((row, index) => {
      const instruction = made[index];
      const cause = this.find(row[8], row[9]);
      instruction.behind = this.find(row[0], row[7]);
      instruction.releasedBy = cause;
      instruction.setEarlier = !cause && row[9] !== 0 && row[9] < instruction.id;
      if (cause && ["wait", "meet"].includes(instruction.shape.role)) cause.releases ??= instruction;
    });
  }

  #readSpans() {
    for (const [coreId, id, reasonIndex, start, end, causeCore, causeId] of this.data.stall_spans) {
      const core = this.cores[coreId];
      const reason = this.data.reasons[reasonIndex];
      const [instruction, releasedBy] = [this.find(coreId, id), this.find(causeCore, causeId)];
      core.stalls[reason.pipe].push({
        core,
        reason,
        start,
        end: instruction?.blocked ? this.end : end,
        instruction,
        releasedBy,
      });
    }
    for (const [core, reason, cycles] of this.data.longest_stalls) {
      this.cores[core].longestStalls.push({ ...this.data.reasons[reason], cycles });
    }
    for (const [core, block, start, end] of this.data.blocks) this.cores[core].blocks.push({ block, start, end });
    for (const [core, index, change, time] of this.data.buffer_events) {
      const { buffers } = this.cores[core];
      const buffer = this.buffers[index];
      if (!buffers.has(buffer)) buffers.set(buffer, []);
      buffers.get(buffer)?.push({ change, time });
    }
  }
}

/** What `make` gives for a key, made when first asked for.
 * @template {object} Key @template Value @param {(key: Key) => Value} make @returns {(key: Key) => Value} */
export function remembered(make) {
  const values = new WeakMap();
  return (key) => (values.has(key) ? values : values.set(key, make(key))).get(key);
}
