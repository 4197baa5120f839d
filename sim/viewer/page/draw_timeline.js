// Draws the timeline: the axis, the lanes' names, and in their order all the layers.
import { ink } from "./colours.js";
import { run } from "./data.js";
import { LanePainter } from "./draw_lanes.js";
import { drawArrows, drawFinding, drawPath, drawSelection } from "./draw_links.js";
import { accountOf } from "./figures.js";
import { coreName, counted, duration, grouped, percent, pipeJobs, PIPES, SCALAR } from "./format.js";
import { highlight } from "./highlight.js";
import { lanesOf } from "./lanes.js";
import { t } from "./language.js";
import { AXIS, FONT, GUTTER } from "./layout.js";
import { state } from "./state.js";

/** @import { Core } from "./launch.js" */
/** @import { Layout } from "./layout.js" */

/** @typedef {CanvasRenderingContext2D} Context */

const SMALL_FONT = FONT.replace("12px", "11px");
const BOLD_FONT = `600 ${FONT.replace("12px", "13px")}`;
const DIMMED = 0.22;

/** @type {(context: Context, colour: string, x: number, y: number, width: number, height: number) => void} */
function paint(context, colour, x, y, width, height) {
  context.fillStyle = ink(colour);
  context.fillRect(x, y, width, height);
}

/** @type {(context: Context, font: string, colour: string, text: string, x: number, y: number) => void} */
function write(context, font, colour, text, x, y) {
  context.font = font;
  context.fillStyle = ink(colour);
  context.fillText(text, x, y);
}

/** Round numbers of cycles, about 100 pixels apart. @param {Layout} layout */
function ticksOf({ from, to, cyclesPerPixel }) {
  const wanted = Math.max(1, 95 * cyclesPerPixel);
  const power = 10 ** Math.floor(Math.log10(wanted));
  const pitch = power * ([1, 2, 5].find((factor) => factor * power >= wanted) ?? 10);
  const ticks = [];
  const last = Math.min(to, state.launch.cycles);
  for (let time = Math.ceil(Math.max(0, from) / pitch) * pitch; time <= last; time += pitch) ticks.push(time);
  return ticks;
}

/** @param {Context} context @param {Layout} layout @param {Core} core */
function drawNames(context, layout, core) {
  const top = layout.top(core);
  const isShown = core === state.core && layout.cores.length > 1;
  if (layout.compact) {
    if (isShown) paint(context, "chosen", 0, top, GUTTER, layout.coreHeight - 1);
    write(context, FONT, "text", coreName(core), 10, top + layout.coreHeight / 2);
    return;
  }
  if (layout.heading > 0) {
    const { blocks, cycles } = core.totals;
    const { completed, slowest_core: slowest } = state.launch.data;
    const facts = [blocks === 1 ? `block ${core.id}` : counted(blocks, "block"), counted(cycles, "cycle")];
    if (completed && core.id === slowest) facts.push(t("the last to end", "最后结束"));
    const middle = top + layout.heading / 2;
    paint(context, isShown ? "chosen" : "panel", 0, top, layout.width, layout.heading);
    write(context, BOLD_FONT, "text", coreName(core), 10, middle);
    write(context, FONT, "faint", facts.join(t(", ", "，")), GUTTER + 4, middle);
  }
  PIPES.forEach((name, pipe) => {
    const { y, height } = layout.lane(core, pipe);
    const share = percent(accountOf(core, pipe).busy, core.totals.cycles);
    const middle = y + height / 2;
    write(context, BOLD_FONT, "text", name, 10, middle - 6);
    write(context, SMALL_FONT, "faint", pipeJobs()[pipe], 10, middle + 8);
    context.textAlign = "right";
    write(context, SMALL_FONT, "faint", t(`${share} busy`, `忙碌 ${share}`), GUTTER - 5, middle - 6);
    context.textAlign = "left";
  });
}

/** @param {Context} context @param {Layout} layout @param {Core} core */
function drawLaneLines(context, layout, core) {
  if (layout.compact) return paint(context, "line", 0, layout.top(core) + layout.coreHeight - 2, layout.width, 1);
  PIPES.forEach((_, pipe) => {
    const { y, height } = layout.lane(core, pipe);
    paint(context, "line", 0, y + height - 1, layout.width, 1);
  });
}

/** Where the core's Scalar was stopped. @param {Context} context @param {Layout} layout @param {Core} core */
function drawCut(context, layout, core) {
  const cut = core.totals.cut_at;
  if (cut === undefined || cut < layout.from || cut > layout.to) return;
  const { y, height } = layout.lane(core, SCALAR);
  const x = layout.x(cut);
  paint(context, "error", x - 1, y, 2, layout.coreHeight - layout.heading);
  if (layout.compact) return;
  const text = t(`cut off at ${grouped(cut)}`, `在周期 ${grouped(cut)} 中止`);
  context.font = FONT;
  const width = context.measureText(text).width + 10;
  const left = x + width < layout.width ? x : x - width;
  paint(context, "error", left, y + height / 2 - 8, width, 16);
  write(context, FONT, "page", text, left + 5, y + height / 2 + 1);
}

/** Covers the cycles that the window left out. @param {Context} context @param {Layout} layout */
function drawWindow(context, layout) {
  const { kept, end } = state.launch;
  for (const [from, to] of [
    [0, kept.from],
    [kept.to, end],
  ]) {
    const [left, right] = [Math.max(layout.x(from), GUTTER), Math.min(layout.x(to), layout.width)];
    if (right <= left) continue;
    paint(context, "panel", left, AXIS, right - left, layout.height);
    const text =
      run.launch_count === 0
        ? t("The program launched no kernel.", "程序没有启动任何核函数。")
        : t("Not kept: see --window.", "未保留，参见 --window。");
    if (right - left > 180) write(context, FONT, "faint", text, left + 10, AXIS + 40);
  }
}

/** A label in the axis. @param {Context} context @param {Layout} layout @param {string} text @param {number} x */
function drawTag(context, layout, text, x) {
  context.font = FONT;
  const width = context.measureText(text).width + 12;
  const left = Math.min(Math.max(x - width / 2, GUTTER), layout.width - width);
  paint(context, "cursor", left, 3, width, AXIS - 5);
  write(context, FONT, "page", text, left + 6, AXIS / 2 + 1);
}

/** @param {Context} context @param {Layout} layout @param {number[]} ticks */
function drawAxis(context, layout, ticks) {
  paint(context, "page", 0, 0, layout.width, AXIS);
  paint(context, "line", 0, AXIS - 1, layout.width, 1);
  for (const time of ticks) {
    paint(context, "faint", Math.round(layout.x(time)), AXIS - 7, 1, 6);
    const [label, x] = [grouped(time), layout.x(time)];
    const isUnderCursor = Math.abs(x - layout.x(state.cursor) + 3 * label.length) < 7 * label.length + 8;
    if (!isUnderCursor) write(context, SMALL_FONT, "faint", label, x + 3, AXIS / 2);
  }
  write(context, SMALL_FONT, "faint", t("time in cycles", "时间（周期）"), 10, AXIS / 2);

  const { cursor, ruler } = state;
  if (cursor >= layout.from && cursor <= layout.to) {
    paint(context, "cursor", layout.x(cursor) - 0.75, AXIS - 3, 1.5, layout.height);
    drawTag(context, layout, grouped(cursor), layout.x(cursor));
  }
  if (ruler && ruler.to >= layout.from && ruler.from <= layout.to) {
    const [left, right] = [Math.max(layout.x(ruler.from), GUTTER), Math.min(layout.x(ruler.to), layout.width)];
    const cycles = ruler.to - ruler.from;
    context.globalAlpha = 0.14;
    paint(context, "cursor", left, 0, right - left, layout.height);
    context.globalAlpha = 1;
    drawTag(context, layout, `${counted(cycles, "cycle")} = ${duration(cycles / run.clock_mhz)}`, (left + right) / 2);
  }
}

/** Returns whether arrows were left out for being too many. @param {Context} context @param {Layout} layout */
export function drawTimeline(context, layout) {
  const cores = layout.visibleCores();
  const ticks = ticksOf(layout);
  const chosen = highlight();
  let crowded = false;
  for (const time of ticks) paint(context, "grid", Math.round(layout.x(time)), AXIS, 1, layout.height);
  context.font = FONT;
  for (const core of cores) {
    new LanePainter(context, layout, chosen ? DIMMED : 1).draw(core, lanesOf(core));
    if (chosen) new LanePainter(context, layout, 1).draw(core, chosen.lanes(core));
  }
  for (const core of cores) drawLaneLines(context, layout, core);
  if (state.path && cores.length > 0) drawPath(context, layout);
  for (const core of state.arrows && !layout.compact ? cores : []) {
    if (!drawArrows(context, layout, (chosen?.lanes ?? lanesOf)(core).waits)) crowded = true;
  }
  for (const finding of state.launch.findings) drawFinding(context, layout, finding);
  drawSelection(context, layout);
  for (const core of cores) drawCut(context, layout, core);
  drawWindow(context, layout);
  paint(context, "page", 0, 0, GUTTER, layout.height);
  paint(context, "line", GUTTER - 1, 0, 1, layout.height);
  for (const core of cores) drawNames(context, layout, core);
  drawAxis(context, layout, ticks);
  return crowded;
}
