// The core at the cursor: Scalar, the three queues and their pipes, the way of the data, and the flag bits.
import { selectInstruction, setCursor, step } from "./actions.js";
import { fillOf, PIPE_FILLS } from "./colours.js";
import { isWork } from "./data.js";
import { button, byId, element, fill, styled, titled } from "./dom.js";
import { grouped, MTE2, MTE3, PIPES, SCALAR, VECTOR } from "./format.js";
import { flagsAt, happeningsAt, beingIssued, pipesAt, stepFrom } from "./moment.js";
import { state, update, watch } from "./state.js";
import { causeOf, nameOf, narrate, shortName } from "./wording.js";

/** @import { Instruction } from "./launch.js" */
/** @import { PipeMoment } from "./moment.js" */

const MOST_QUEUED = 2;

/** @param {Instruction} instruction */
function queueEntry(instruction) {
  const entry = button("slot", () => selectInstruction(instruction), shortName(instruction));
  if (isWork(instruction.shape)) styled(entry, { "border-left-color": fillOf(instruction) });
  return titled(entry, `${nameOf(instruction)}, line ${instruction.shape.line}`);
}

/** The head of the queue is at the bottom, next to its pipe. @param {number} pipe @param {Instruction[]} queue */
function drawQueue(pipe, queue) {
  const title = element("span.faint", queue.length === 0 ? "queue: empty" : `queue: ${queue.length}`);
  fill(byId(`queue-${pipe}`), title, queue.slice(0, MOST_QUEUED).reverse().map(queueEntry));
}

/** @param {number} pipe @param {PipeMoment} moment */
function drawUnit(pipe, { running, stall, busy }) {
  const unit = byId(`unit-${pipe}`);
  const [oldest] = running;
  const next = beingIssued(state.core, state.cursor);
  let doing = stall ? causeOf(stall) : "idle";
  if (oldest) doing = nameOf(oldest);
  else if (busy) doing = `runs the code${next ? ` up to line ${next.shape.line}` : ""}`;
  unit.className = `unit ${busy ? "busy" : stall ? "stalled" : "idle"}`;
  styled(unit, { "--fill": oldest ? fillOf(oldest) : PIPE_FILLS[SCALAR] });
  const done = oldest ? (state.cursor - oldest.start) / (oldest.end - oldest.start) : 0;
  const several = running.length > 1 && titled(element("span", ` ×${running.length}`), "In flight at once");
  const progress = styled(element("i.progress"), { width: `${100 * done}%` });
  titled(fill(unit, element("div", element("b", PIPES[pipe]), several), element("span", doing), progress), doing);
}

function drawFlags() {
  const flags = flagsAt(state.core, state.cursor).map(({ name, raised, awaited, instruction }) => {
    const bit = element("b", raised ? "1" : "0");
    const classes = `flag${raised ? ".raised" : ""}${awaited ? ".stalled" : ""}`;
    const chip = button(classes, () => instruction && selectInstruction(instruction), bit, name);
    return titled(chip, raised ? "Raised" : awaited ? "Clear, and a pipe waits for it" : "Clear");
  });
  fill(byId("flags"), element("span.faint", flags.length > 0 ? "flags" : "no flags are used"), flags);
}

function draw() {
  const { core, cursor, launch } = state;
  const pipes = pipesAt(core, cursor);
  pipes.forEach((moment, pipe) => drawUnit(pipe, moment));
  for (const pipe of [MTE2, VECTOR, MTE3]) drawQueue(pipe, pipes[pipe].queue);
  drawFlags();
  fill(
    byId("diagram-title"),
    `${launch.cores.length > 1 ? `Core ${core.id}` : "The core"} at cycle ${grouped(cursor)}`,
  );
  const story = happeningsAt(core, cursor).map(narrate).join(" ");
  const hint = cursor === launch.data.from ? "Press Play, or step with ← and →, to watch the core work." : "";
  titled(fill(byId("story"), story || element("span.faint", hint)), story);
}

/** @type {number | undefined} */
let timer;

function keepPlaying() {
  clearInterval(timer);
  fill(byId("play"), state.playing ? "Pause" : "Play");
  if (!state.playing) return;
  const stepsPerSecond = Number(/** @type {HTMLSelectElement} */ (byId("speed")).value);
  timer = setInterval(() => state.playing && !step(1) && update({ playing: false }), 1000 / stepsPerSecond);
}

export function togglePlay() {
  if (!state.playing && stepFrom(state.core, state.cursor, 1) === undefined) setCursor(state.launch.data.from);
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
