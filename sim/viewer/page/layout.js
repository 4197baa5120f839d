// Where things are on the timeline. Each core has a heading and four lanes; a lane has its work above its syncs.
import { isWork } from "./data.js";
import { PIPES, SCALAR } from "./format.js";
import { lanesOf, rowOf } from "./lanes.js";
import { remembered } from "./launch.js";
import { state } from "./state.js";

/** @import { Core, Instruction, Stall } from "./launch.js" */

export const GUTTER = 132;
export const AXIS = 24;
export const FONT = "12px system-ui, sans-serif";

/** @typedef {{y: number, height: number}} Band */

/** Each lane's top, and last the core's bottom, as shares of its height. More rows of work get more room. */
const laneEdges = remembered((/** @type {Core} */ core) => {
  const edges = [0];
  lanesOf(core).pipes.forEach(({ rows }, pipe) =>
    edges.push(edges[pipe] + (pipe === SCALAR ? 1 : 0.95 + 0.35 * rows.length)),
  );
  return edges.map((edge) => edge / edges[PIPES.length]);
});

const COMPACT_CORE = 22;
const PICK_PIXELS = 4;

export class Layout {
  /** @param {number} width @param {number} height @param {number} scroll */
  constructor(width, height, scroll) {
    const { launch, view, compact } = state;
    this.width = width;
    this.height = height;
    this.scroll = scroll;
    this.from = view.from;
    this.to = view.to;
    this.cyclesPerPixel = (view.to - view.from) / Math.max(1, width - GUTTER);
    this.cores = launch.keptCores;
    this.compact = compact && this.cores.length > 1;
    this.heading = launch.cores.length > 1 && !this.compact ? 20 : 0;
    const room = Math.min(Math.max(height - AXIS, 170), this.cores.length > 1 ? 210 : 420);
    this.coreHeight = this.compact ? COMPACT_CORE : room;
    this.fullHeight = AXIS + this.cores.length * this.coreHeight;
  }

  /** @param {number} time */
  x(time) {
    return GUTTER + (time - this.from) / this.cyclesPerPixel;
  }

  /** @param {number} x */
  time(x) {
    return this.from + (x - GUTTER) * this.cyclesPerPixel;
  }

  /** @param {Core} core */
  top(core) {
    return AXIS + this.cores.indexOf(core) * this.coreHeight - this.scroll;
  }

  visibleCores() {
    return this.cores.filter((core) => this.top(core) < this.height && this.top(core) + this.coreHeight > AXIS);
  }

  /** @param {Core} core @param {number} pipe @returns {Band} */
  lane(core, pipe) {
    const room = this.coreHeight - this.heading - (this.compact ? 3 : 0);
    const [top, bottom] = [pipe, pipe + 1].map((edge) =>
      Math.round((this.compact ? edge / PIPES.length : laneEdges(core)[edge]) * room),
    );
    return { y: this.top(core) + this.heading + top, height: bottom - top };
  }

  /** Scalar is either busy or stalled, so its stalls share the row of its work.
   * @param {Core} core @param {number} pipe @returns {Band} */
  syncBand(core, pipe) {
    const { y, height } = this.lane(core, pipe);
    if (this.compact) return { y, height };
    if (pipe === SCALAR) return { y: y + 4, height: height - 9 };
    const own = Math.min(20, Math.max(13, Math.round(this.coreHeight / 16)));
    return { y: y + height - own - 2, height: own };
  }

  /** @param {Core} core @param {number} pipe @param {number} row @returns {Band} */
  workBand(core, pipe, row) {
    const syncs = this.syncBand(core, pipe);
    if (this.compact || pipe === SCALAR) return syncs;
    const top = this.lane(core, pipe).y + 3;
    const height = (syncs.y - 2 - top) / lanesOf(core).pipes[pipe].rows.length;
    return { y: top + row * height, height };
  }

  /** @param {Instruction} instruction */
  bandOf(instruction) {
    const { core, shape } = instruction;
    return isWork(shape) ? this.workBand(core, shape.pipe, rowOf(instruction)) : this.syncBand(core, shape.pipe);
  }

  /** What is drawn at a point.
   * @param {number} x @param {number} y @returns {{core?: Core, instruction?: Instruction, stall?: Stall}} */
  pick(x, y) {
    const core = this.visibleCores().find((one) => y >= this.top(one) && y < this.top(one) + this.coreHeight);
    if (!core || y < AXIS) return {};
    /** @param {Band} band */
    const holds = (band) => y >= band.y && y < band.y + band.height;
    const pipe = PIPES.findIndex((_, index) => holds(this.lane(core, index)));
    if (pipe < 0 || x < GUTTER) return { core };

    const time = this.time(x);
    const slack = PICK_PIXELS * this.cyclesPerPixel;
    const lanes = lanesOf(core);
    const { rows, syncs, stalls } = lanes.pipes[pipe];
    const inSyncs = holds(this.syncBand(core, pipe));
    const instruction =
      rows.find((row, index) => holds(this.workBand(core, pipe, index)) && row.near(time, slack))?.near(time, slack) ??
      (inSyncs && !this.compact ? syncs.near(time, slack) : undefined) ??
      (pipe === SCALAR ? lanes.issues.near(time, slack) : undefined);
    return { core, instruction, stall: inSyncs && !instruction ? stalls.near(time, slack) : undefined };
  }
}
