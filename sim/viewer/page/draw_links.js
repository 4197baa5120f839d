// Draws what joins instructions: arrows from sets to waits, the critical path, findings and the selection.
import { DASHES, ink } from "./colours.js";
import { fires, toneOf } from "./data.js";
import { SCALAR } from "./format.js";
import { remembered } from "./launch.js";
import { GUTTER } from "./layout.js";
import { state } from "./state.js";
import { firstIndex, Track } from "./track.js";

/** @import { Finding, Instruction, Launch, PathStep } from "./launch.js" */
/** @import { Band, Layout } from "./layout.js" */

/** @typedef {CanvasRenderingContext2D} Context */

/** Links that stand closer than this many pixels on average are only noise. */
const LEAST_PITCH = 9;

/** @param {Band} band */
const middle = ({ y, height }) => y + height / 2;

/** Dashing a line that runs for millions of pixels is slow, so only its visible part is drawn.
 * @param {Context} context @param {Layout} layout @param {number[]} ends x and y of the left, then of the right end */
function line(context, layout, [x0, y0, x1, y1]) {
  /** @param {number} x @param {number} y @returns {[number, number]} */
  const cut = (x, y) => {
    const inside = Math.min(Math.max(x, GUTTER - 20), layout.width + 20);
    return [inside, inside === x || x0 === x1 ? y : y0 + ((y1 - y0) * (inside - x0)) / (x1 - x0)];
  };
  context.beginPath();
  context.moveTo(...cut(x0, y0));
  context.lineTo(...cut(x1, y1));
  context.stroke();
}

/** @param {Context} context @param {Layout} layout @param {Instruction} wait @param {number} weight */
function arrow(context, layout, wait, weight) {
  const set = wait.releasedBy;
  if (!set || !fires(set.shape)) return;
  const [x0, y0] = [layout.x(set.end), layout.bandOf(set).y + 2];
  const [x1, y1] = [layout.x(wait.end), middle(layout.bandOf(wait))];
  context.strokeStyle = context.fillStyle = ink(wait.shape.origin);
  context.lineWidth = weight;
  context.setLineDash(DASHES[wait.shape.origin]);
  line(context, layout, [x0, y0, x1, y1]);
  context.setLineDash([]);
  const angle = Math.atan2(y1 - y0, x1 - x0);
  const size = 6 + 2 * weight;
  context.beginPath();
  context.moveTo(x1, y1);
  for (const side of [-0.42, 0.42])
    context.lineTo(x1 - size * Math.cos(angle + side), y1 - size * Math.sin(angle + side));
  context.fill();
}

/** For each wait: the earliest set of it and all later ones. */
const earliestSets = remembered((/** @type {Track<Instruction>} */ waits) => {
  let earliest = Infinity;
  const backwards = [...waits.items].reverse();
  return backwards.map(({ releasedBy }) => (earliest = Math.min(earliest, releasedBy?.end ?? Infinity))).reverse();
});

/** Returns false if they were too many to draw.
 * @param {Context} context @param {Layout} layout @param {Track<Instruction>} waits */
export function drawArrows(context, layout, waits) {
  if (waits.count(layout.from, layout.to) * LEAST_PITCH > layout.width) return false;
  const earliest = earliestSets(waits);
  const first = firstIndex(waits.items.length, (i) => waits.to[i] >= layout.from);
  context.globalAlpha = 0.8;
  for (let i = first; earliest[i] <= layout.to; ++i) {
    if ((waits.items[i].releasedBy?.end ?? Infinity) <= layout.to) arrow(context, layout, waits.items[i], 1.1);
  }
  context.globalAlpha = 1;
  return true;
}

const pathTrack = remembered((/** @type {Launch} */ launch) => {
  /** @type {Track<PathStep>} */
  const track = new Track();
  const kept = new Set(launch.keptCores.map(({ id }) => id));
  for (const step of launch.path) if (kept.has(step.core)) track.add(step, step.start, step.end);
  return track;
});

/** A line along the top of the work that decides the launch's time. @param {Context} context @param {Layout} layout */
export function drawPath(context, layout) {
  const track = pathTrack(state.launch);
  const joined = track.count(layout.from, layout.to) * LEAST_PITCH < layout.width;
  /** @type {number | undefined} */
  let lastY;
  context.fillStyle = ink("path");
  track.visit(layout.from, layout.to, layout.cyclesPerPixel, ({ core, pipe, work }, from, to) => {
    const y = Math.round(joined && work ? layout.bandOf(work).y - 1.5 : layout.lane(state.launch.cores[core], pipe).y);
    const left = Math.max(layout.x(from), GUTTER - 4);
    context.fillRect(left, y, Math.max(1, Math.min(layout.x(to), layout.width) - left), layout.compact ? 1.5 : 2.5);
    if (joined && lastY !== undefined) {
      context.globalAlpha = 0.45;
      context.fillRect(left - 0.5, Math.min(y, lastY), 1, Math.abs(y - lastY) + 3);
      context.globalAlpha = 1;
    }
    lastY = y;
  });
}

/** @param {Context} context @param {Layout} layout @param {{start: number, end: number}} span @param {Band} band */
function outline(context, layout, { start, end }, { y, height }) {
  const [left, right] = [Math.max(layout.x(start), GUTTER - 9), Math.min(layout.x(end), layout.width + 9)];
  if (right >= left) context.strokeRect(left - 1, y - 0.5, Math.max(right - left, 2) + 1, height);
}

/** The centre of the badge on one of a finding's instructions. @param {Layout} layout @param {Instruction} one */
export const badgeOf = (layout, one) => [layout.x(one.start), middle(layout.bandOf(one))];

/** @param {Context} context @param {Layout} layout @param {Finding} finding */
export function drawFinding(context, layout, finding) {
  const sides = [finding.first, finding.second].filter((side) => side !== undefined);
  const chosen = state.selection.finding === finding;
  const colour = ink(toneOf(finding));
  context.globalAlpha = chosen || !state.selection.finding ? 1 : 0.35;
  context.strokeStyle = colour;
  context.lineWidth = chosen ? 3 : 2;
  for (const side of sides) outline(context, layout, side, layout.bandOf(side));
  const badges = sides.map((side) => badgeOf(layout, side)).sort((a, b) => a[0] - b[0]);
  context.setLineDash([3, 3]);
  if (badges.length === 2) line(context, layout, badges.flat());
  context.setLineDash([]);
  context.textAlign = "center";
  for (const [x, y] of badges) {
    context.fillStyle = colour;
    context.beginPath();
    context.arc(x - 7, y, 7, 0, 2 * Math.PI);
    context.fill();
    context.fillStyle = ink("page");
    context.fillRect(x - 8, y - 4.5, 2, 6);
    context.fillRect(x - 8, y + 2.5, 2, 2);
  }
  context.textAlign = "left";
  context.globalAlpha = 1;
}

/** @param {Context} context @param {Layout} layout */
export function drawSelection(context, layout) {
  const { instruction, stall } = state.selection;
  context.strokeStyle = ink("text");
  context.lineWidth = 2;
  if (stall) outline(context, layout, stall, layout.syncBand(stall.core, stall.reason.pipe));
  if (!instruction) return;
  const { core, shape, issued, start, end } = instruction;
  const band = layout.bandOf(instruction);
  outline(context, layout, fires(shape) ? { start: end, end } : instruction, band);
  if (shape.pipe !== SCALAR) {
    // Its way from Scalar, and through its queue.
    const x = layout.x(issued);
    context.lineWidth = 1;
    context.setLineDash([2, 2]);
    const y = band.y + band.height - 0.5;
    line(context, layout, [x, middle(layout.syncBand(core, SCALAR)), x, y]);
    line(context, layout, [x, y, layout.x(fires(shape) ? end : start), y]);
    context.setLineDash([]);
  }
  arrow(context, layout, instruction.releases ?? instruction, 2.5);
}
