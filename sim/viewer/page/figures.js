// Every figure that the page works out itself. Each is of one core, and of the cycles that the timeline holds.
import { isWork } from "./data.js";
import { PIPE_KEYS, SCALAR } from "./format.js";
import { remembered } from "./launch.js";

/** @import { Shape, SourceLine, StallReason } from "./data.js" */
/** @import { Core, Instruction } from "./launch.js" */

/** @typedef {{start: number, end: number}} Span */

/** Counts the cycles of a core's range that lie in at least one span, so that overlapping ones count once. */
class Cover {
  cycles = 0;

  /** @param {Core} core */
  constructor({ range }) {
    this.until = range.from;
    this.last = range.to;
  }

  /** In order of their starts. @param {Span} span */
  add({ start, end }) {
    const to = Math.min(end, this.last);
    this.cycles += Math.max(0, to - Math.max(start, this.until));
    this.until = Math.max(this.until, to);
  }
}

/** @param {Span} a @param {Span} b */
const byStart = (a, b) => a.start - b.start;

/**
 * As in the report, a pipe is stalled only once its earlier work has ended, and neither start-up nor the kernel's end
 * is a stall to mend.
 * @param {Core} core @param {number} pipe
 */
function stallsOf(core, pipe) {
  const work = pipe === SCALAR ? [] : core.pipes[pipe].filter(({ shape }) => isWork(shape));
  let next = 0;
  let busyUntil = 0;
  return core.stalls[pipe]
    .filter(({ reason }) => reason.mendable)
    .map(({ reason, start, end }) => {
      while (next < work.length && work[next].start <= start) busyUntil = Math.max(busyUntil, work[next++].end);
      return { reason, start: Math.max(start, busyUntil), end };
    });
}

/** @param {SourceLine} source */
const keyOf = ({ file, line }) => `${line} ${file}`;

/** @template Key, Value @param {Map<Key, Value>} map @param {Key} key @param {() => Value} make */
const entryOf = (map, key, make) => /** @type {Value} */ ((map.has(key) ? map : map.set(key, make())).get(key));

const linesOfCore = remembered((/** @type {Core} */ core) => {
  /** @type {Map<string, {busy: Cover, stalled: Cover, causes: Map<string, {reason: StallReason, cover: Cover}>}>} */
  const lines = new Map();
  const fresh = () => ({ busy: new Cover(core), stalled: new Cover(core), causes: new Map() });
  const linesAt = remembered((/** @type {Shape | StallReason} */ call) =>
    [call, ...call.callers].map((source) => entryOf(lines, keyOf(source), fresh)),
  );
  const work = core.pipes.flat().filter(({ shape }) => isWork(shape));
  for (const one of work.sort(byStart)) for (const { busy } of linesAt(one.shape)) busy.add(one);
  for (const stall of core.stalls.flatMap((_, pipe) => stallsOf(core, pipe)).sort(byStart)) {
    const { reason } = stall;
    for (const { stalled, causes } of linesAt(reason)) {
      stalled.add(stall);
      entryOf(causes, reason.text.en, () => ({ reason, cover: new Cover(core) })).cover.add(stall);
    }
  }
  return lines;
});

/**
 * A line's figure is the cycles in which its work is in flight, or those in which a pipe is stalled at it if they
 * are more. What the line calls belongs to it.
 * @param {Core} core @param {SourceLine} source
 */
export function figuresOfLine(core, source) {
  const line = linesOfCore(core).get(keyOf(source));
  const busy = line?.busy.cycles ?? 0;
  const stalled = line?.stalled.cycles ?? 0;
  const stalls = [...(line?.causes.values() ?? [])].map(({ reason, cover }) => ({ reason, cycles: cover.cycles }));
  return {
    cycles: Math.max(busy, stalled),
    isBusy: busy > 0 && busy >= stalled,
    stalls: stalls.filter(({ cycles }) => cycles > 0).sort((a, b) => b.cycles - a.cycles),
  };
}

/** The cycles in which at least one of them is in flight. @param {Core} core @param {Instruction[]} work */
export function cyclesInFlight(core, work) {
  const cover = new Cover(core);
  for (const one of [...work].sort(byStart)) cover.add(one);
  return cover.cycles;
}

/** Unlike the others, these are the report's, and cover the whole launch. @param {Core} core @param {number} pipe */
export function accountOf({ totals: { cycles, pipes } }, pipe) {
  const { busy, idle } = pipes[PIPE_KEYS[pipe]];
  return { cycles, busy, stalled: cycles - busy - idle, idle };
}
