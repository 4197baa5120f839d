// The core at the cursor: Scalar, the three queues and their pipes, the way of the data, and the flag bits.
import { nextStep, selectInstruction, setCursor, step } from "./actions.js";
import { fillOf, PIPE_FILLS } from "./colours.js";
import { isWork } from "./data.js";
import { button, byId, element, fill, styled, titled } from "./dom.js";
import { coreName, grouped, lineName, MTE2, MTE3, PIPE_KEYS, PIPES, SCALAR, VECTOR } from "./format.js";
import { t } from "./language.js";
import { flagsAt, happeningsAt, beingIssued, pipesAt } from "./moment.js";
import { state, update, watch } from "./state.js";
import { causeOf, nameOf, narrate, shortName } from "./wording.js";

/** @import { Instruction } from "./launch.js" */
/** @import { PipeMoment } from "./moment.js" */

const MOST_QUEUED = 2;

/** @param {Instruction} instruction */
function queueEntry(instruction) {
  const entry = button("slot", () => selectInstruction(instruction), shortName(instruction));
  if (isWork(instruction.shape)) styled(entry, { "border-left-color": fillOf(instruction) });
  return titled(entry, `${nameOf(instruction)} (${lineName(instruction.shape)})`);
}

/** The head of the queue is at the bottom, next to its pipe. @param {number} pipe @param {Instruction[]} queue */
function drawQueue(pipe, queue) {
  // The timeline lacks what a cut kept from ever starting.
  const { totals } = state.core;
  const isSure = totals.cut_at === undefined || totals.pipes[PIPE_KEYS[pipe]].instructions === 0;
  const length = isSure ? `${queue.length || t("empty", "空")}` : `≥ ${queue.length}`;
  const title = element("span.faint", t("queue: ", "队列："), length);
  fill(byId(`queue-${pipe}`), title, queue.slice(0, MOST_QUEUED).reverse().map(queueEntry));
}

/** @param {number} pipe @param {PipeMoment} moment */
function activityOf(pipe, { running, stall, busy }) {
  const { core, cursor } = state;
  if (running.length > 0) return nameOf(running[0]);
  if (busy) {
    const next = beingIssued(core, cursor);
    if (!next) return t("runs the code", "执行代码");
    return t(`runs the code up to ${lineName(next.shape)}`, `执行代码，直到 ${lineName(next.shape)}`);
  }
  if (stall) return causeOf(stall);
  return pipe === SCALAR && cursor >= (core.totals.cut_at ?? Infinity)
    ? t("was cut off", "已被中止")
    : t("idle", "空闲");
}

/** @param {number} pipe @param {PipeMoment} moment */
function drawUnit(pipe, moment) {
  const { running, stall, busy } = moment;
  const unit = byId(`unit-${pipe}`);
  const [oldest] = running;
  const doing = activityOf(pipe, moment);
  unit.className = `unit ${busy ? "busy" : stall ? "stalled" : "idle"}`;
  styled(unit, { "--fill": oldest ? fillOf(oldest) : PIPE_FILLS[SCALAR] });
  const done = oldest ? (state.cursor - oldest.start) / (oldest.end - oldest.start) : 0;
  const several =
    running.length > 1 && titled(element("span", ` ×${running.length}`), t("In flight at once", "同时执行的指令数"));
  const progress = styled(element("i.progress"), { width: `${100 * done}%` });
  titled(fill(unit, element("div", element("b", PIPES[pipe]), several), element("span", doing), progress), doing);
}

function drawFlags() {
  const waiting = t("Clear, and a pipe waits for it", "未置位，有流水正在等待");
  const flags = flagsAt(state.core, state.cursor).map(({ name, raised, awaited, instruction }) => {
    const bit = element("b", raised ? "1" : "0");
    const classes = `flag${raised ? ".raised" : ""}${awaited ? ".stalled" : ""}`;
    const chip = button(classes, () => instruction && selectInstruction(instruction), bit, name);
    return titled(chip, raised ? t("Raised", "已置位") : awaited ? waiting : t("Clear", "未置位"));
  });
  fill(byId("flags"), element("span.faint", flags.length > 0 ? t("flags", "标志") : t("no flags", "没有标志")), flags);
}

function draw() {
  const { core, cursor, launch } = state;
  const pipes = pipesAt(core, cursor);
  pipes.forEach((moment, pipe) => drawUnit(pipe, moment));
  for (const pipe of [MTE2, VECTOR, MTE3]) drawQueue(pipe, pipes[pipe].queue);
  drawFlags();
  const [name, cycle] = [launch.cores.length > 1 ? `Core ${core.id}` : "The core", grouped(cursor)];
  fill(byId("diagram-title"), t(`${name} at cycle ${cycle}`, `${coreName(core)}，周期 ${cycle}`));
  byId("moment").hidden = !launch.keptCores.includes(core);
  byId("no-moment").hidden = launch.keptCores.includes(core);
  const story = happeningsAt(core, cursor).map(narrate);
  if (cursor === core.totals.cut_at) story.push(t("The launch is cut off here.", "这次启动在此被中止。"));
  const hint =
    cursor === launch.range.from &&
    t("Press Play, or step with ← and →, to watch the core work.", "点击“播放”，或用 ← 和 → 单步查看这个核如何工作。");
  titled(fill(byId("story"), story.join(" ") || element("span.faint", hint)), story.join(" "));
}

/** @type {number | undefined} */
let timer;

function keepPlaying() {
  clearInterval(timer);
  fill(byId("play"), state.playing ? t("Pause", "暂停") : t("Play", "播放"));
  if (!state.playing) return;
  const stepsPerSecond = Number(/** @type {HTMLSelectElement} */ (byId("speed")).value);
  timer = setInterval(() => state.playing && !step(1) && update({ playing: false }), 1000 / stepsPerSecond);
}

export function togglePlay() {
  if (!state.playing && nextStep(1) === undefined) setCursor(0);
  update({ playing: !state.playing });
}

/** @param {number} direction */
export function stepByHand(direction) {
  update({ playing: false });
  step(direction);
}

export function startDiagram() {
  byId("play").onclick = togglePlay;
  byId("step-back").onclick = () => stepByHand(-1);
  byId("step").onclick = () => stepByHand(1);
  byId("speed").onchange = keepPlaying;
  watch(keepPlaying, ["playing"]);
  watch(draw, ["cursor", "core", "colouring"]);
}
