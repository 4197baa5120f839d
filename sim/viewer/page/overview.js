// The whole launch on all its cores, above the timeline, with a frame around what the timeline shows.
import { clamp, frame, pan } from "./actions.js";
import { ink, PIPE_FILLS } from "./colours.js";
import { toneOf } from "./data.js";
import { byId, freshContext, onDrag } from "./dom.js";
import { coreName, MTE2, MTE3, PIPES, SCALAR, VECTOR } from "./format.js";
import { t } from "./language.js";
import { FONT, GUTTER } from "./layout.js";
import { state, update, watch } from "./state.js";

const canvas = /** @type {HTMLCanvasElement} */ (byId("overview"));
/** The activity changes far less often than the frame. */
const picture = document.createElement("canvas");

const MARGIN = 4;
/** One core has a stripe for each pipe. Of several, each has one for its copies and one for the rest. */
const STRIPES_OF_ONE = [[SCALAR], [MTE2], [VECTOR], [MTE3]];
const STRIPES_OF_SEVERAL = [
  [MTE2, MTE3],
  [VECTOR, SCALAR],
];
const ONE_CORE_HEIGHT = 24;
const LEAST_CORES_HEIGHT = 56;

function measures() {
  const cores = state.launch.cores.length;
  const row = cores === 1 ? ONE_CORE_HEIGHT : 2 * Math.ceil(LEAST_CORES_HEIGHT / cores / 2);
  const width = document.body.clientWidth;
  return { row, width, height: cores * row + 2 * MARGIN, pixelsPerCycle: (width - GUTTER) / state.launch.end };
}

function drawActivity() {
  const { row, width, height, pixelsPerCycle } = measures();
  const { activity } = state.launch.data;
  const context = freshContext(picture, width, height);
  const byPipe = activity.length < 2;
  const stripes = byPipe ? STRIPES_OF_ONE : STRIPES_OF_SEVERAL;
  activity.forEach((pipes, core) => {
    const columns = pipes[0].length;
    /** @param {number} column */
    const edge = (column) => Math.round(GUTTER + (column * state.launch.cycles * pixelsPerCycle) / columns);
    for (let column = 0; column < columns; ++column) {
      const busy = pipes.map((digits) => Number(digits[column]) / 9);
      stripes.forEach((sharers, stripe) => {
        const pipe = sharers.reduce((a, b) => (busy[b] > busy[a] ? b : a));
        const own = row / stripes.length;
        context.globalAlpha = busy[pipe] && 0.2 + 0.8 * busy[pipe];
        context.fillStyle = byPipe ? ink("busy") : PIPE_FILLS[pipe];
        const y = MARGIN + core * row + stripe * own;
        context.fillRect(edge(column), y, edge(column + 1) - edge(column), own > 3 ? own - 1 : own);
      });
    }
  });
  context.globalAlpha = 1;
  context.font = FONT.replace("12px", "11px");
  context.fillStyle = ink("faint");
  context.fillText(
    byPipe ? t("whole launch", "整次启动") : t(`all ${activity.length} cores`, `全部 ${activity.length} 个核`),
    10,
    byPipe ? height / 2 : 12,
  );
  if (byPipe) return;
  context.fillText(t("one below the other", "自上而下排列"), 10, 26);
  PIPES.forEach((name, pipe) => {
    const [x, y] = [10 + (pipe % 2) * 54, 42 + Math.floor(pipe / 2) * 14];
    context.fillStyle = PIPE_FILLS[pipe];
    context.fillRect(x, y - 5, 8, 9);
    context.fillStyle = ink("faint");
    context.fillText(name, x + 11, y);
  });
}

function draw() {
  const { row, width, height, pixelsPerCycle } = measures();
  if (width === 0) return;
  const context = freshContext(canvas, width, height);
  /** @param {number} time */
  const x = (time) => clamp(GUTTER + time * pixelsPerCycle, GUTTER, width - 1);
  context.drawImage(picture, 0, 0, width, height);
  const [left, right] = [x(state.view.from), x(state.view.to)];
  context.globalAlpha = 0.55;
  context.fillStyle = ink("page");
  context.fillRect(GUTTER, 0, left - GUTTER, height);
  context.fillRect(right, 0, width - right, height);
  context.globalAlpha = 1;
  context.strokeStyle = context.fillStyle = ink("cursor");
  context.strokeRect(left, 1.5, Math.max(right - left, 1), height - 3);
  context.fillRect(x(state.cursor), MARGIN, 1, height - 2 * MARGIN);
  if (state.launch.cores.length > 1) {
    const y = MARGIN + (state.core.id + 0.5) * row;
    context.fill(new Path2D(`M${GUTTER - 9},${y - 4.5} l8,4.5 l-8,4.5 z`));
  }
  /** @param {string} colour @param {number} core @param {number} time */
  const mark = (colour, core, time) => {
    context.fillStyle = ink(colour);
    context.fillRect(x(time) - 1.5, MARGIN + core * row - 2, 3, row + 4);
  };
  for (const { id, totals } of state.launch.cores) if (totals.cut_at !== undefined) mark("error", id, totals.cut_at);
  for (const finding of state.launch.findings) {
    if (finding.second) mark(toneOf(finding), finding.second.core.id, finding.second.start);
  }
}

/** @param {MouseEvent} event */
function pointed({ offsetX, offsetY }) {
  const { row, pixelsPerCycle } = measures();
  const { cores } = state.launch;
  const core = cores[clamp(Math.floor((offsetY - MARGIN) / row), 0, cores.length - 1)];
  return { core, time: (offsetX - GUTTER) / pixelsPerCycle };
}

export function startOverview() {
  onDrag(canvas, (press) => {
    const { core, time } = pointed(press);
    const { from, to } = state.view;
    return {
      move: (event) => frame(Math.min(time, pointed(event).time), Math.max(time, pointed(event).time), 0),
      click: () => {
        update({ core });
        if (time >= 0) pan((time - from) / (to - from) - 0.5);
      },
    };
  });
  canvas.addEventListener("pointermove", (event) => {
    const advice = t(": click to go there; drag to zoom to a stretch", "：点击跳转，拖动可放大一段时间");
    canvas.title = coreName(pointed(event).core) + advice;
  });
  watch(drawActivity, ["dark", "resized"]);
  watch(draw, ["dark", "resized", "view", "cursor", "core"]);
}
