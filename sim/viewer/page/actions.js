// What the mouse, the keys and the buttons do.
import { fires, isWork, run } from "./data.js";
import { stepFrom } from "./moment.js";
import { launchOf, state, update } from "./state.js";

/** @import { LaunchData, SourceLine } from "./data.js" */
/** @import { Finding, Instruction, Stall } from "./launch.js" */

const LEAST_CYCLES = 8;
/** Room beside the launch's ends, as a share of the view. */
const MARGIN = 0.01;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {number} from @param {number} to */
export function setView(from, to) {
  const cycles = state.launch.end;
  const length = clamp(to - from, LEAST_CYCLES, Math.max(LEAST_CYCLES, cycles / (1 - 2 * MARGIN)));
  const start = Math.max(Math.min((from + to - length) / 2, cycles - (1 - MARGIN) * length), -MARGIN * length);
  update({ view: { from: start, to: start + length } });
}

/** @param {number} from @param {number} to @param {number} margin as a share of the stretch */
export const frame = (from, to, margin) => setView(from - margin * (to - from), to + margin * (to - from));

export const showAll = () => frame(state.launch.kept.from, state.launch.kept.to, 2 * MARGIN);

/** @param {number} factor above 1 to zoom in @param {number} [around] the cycle that stays in place */
export function zoom(factor, around) {
  const { from, to } = state.view;
  const pivot = around ?? (state.cursor > from && state.cursor < to ? state.cursor : (from + to) / 2);
  const scale = Math.max(1 / factor, LEAST_CYCLES / (to - from));
  setView(pivot - (pivot - from) * scale, pivot + (to - pivot) * scale);
}

/** @param {number} share of the view */
export function pan(share) {
  const { from, to } = state.view;
  setView(from + share * (to - from), to + share * (to - from));
}

/** Pans only if `time` is off the screen. @param {number} time */
function reveal(time) {
  const { from, to } = state.view;
  if (time < from || time > to) pan((time - from) / (to - from) - 0.3);
}

/** @param {number} time */
export const setCursor = (time) => update({ cursor: state.launch.nearestMoment(time) });

/** The cycle to which a step would lead, if to any. @param {number} direction */
export function nextStep(direction) {
  const time = state.launch.nearestMoment(stepFrom(state.core, state.cursor, direction) ?? state.cursor);
  return time === state.cursor ? undefined : time;
}

/** Returns whether there was a step to take. @param {number} direction */
export function step(direction) {
  const time = nextStep(direction);
  if (time === undefined) return false;
  setCursor(time);
  reveal(time);
  return true;
}

/** @param {LaunchData} data */
export function openLaunch(data) {
  const launch = launchOf(data);
  const { core, cursor, finding } = launch.opening();
  update({ launch, core, cursor, selection: { finding }, ruler: undefined, playing: false });
  showAll();
}

/** @param {number} direction */
export function changeLaunch(direction) {
  const data = run.launches[run.launches.indexOf(state.launch.data) + direction];
  if (data) openLaunch(data);
}

/** Among those that the timeline holds. @param {number} direction */
export function changeCore(direction) {
  const beyond = state.launch.keptCores.filter(({ id }) => direction * (id - state.core.id) > 0);
  update({ core: beyond.at(direction > 0 ? 0 : -1) ?? state.core });
}

/** The cursor goes into it, so that the diagram shows it at work.
 * @param {Instruction} instruction @param {number} [time] */
export function selectInstruction(instruction, time) {
  const { core, shape, start, end } = instruction;
  update({ selection: { instruction }, core, playing: false });
  setCursor(fires(shape) ? end : clamp(time ?? start, start, Math.max(start, end - 1)));
  reveal(state.cursor);
}

/** @param {Stall} stall @param {number} time */
export function selectStall(stall, time) {
  const { instruction, core } = stall;
  const isItsWait = instruction && !isWork(instruction.shape) && instruction.start === stall.start;
  update({ selection: isItsWait ? { instruction } : { stall }, core, playing: false });
  setCursor(time);
}

/** @param {SourceLine} source */
export const selectLine = ({ file, line }) => update({ selection: { line: { file, line } } });

/** @param {Finding} finding */
export function selectFinding(finding) {
  update({ selection: { finding }, playing: false });
  if (!state.launch.findings.includes(finding)) return;
  const { core, time } = state.launch.sceneOf(finding);
  if (core) update({ core, compact: false });
  if (time === undefined) return;
  setCursor(time);
  if (finding.second) focusSelection();
  else reveal(state.cursor);
}

/** The cycles that the selection spans. */
function selectedSpan() {
  const { instruction, stall, finding } = state.selection;
  const parts = [instruction, stall, finding?.first, finding?.second].filter((part) => part !== undefined);
  if (parts.length === 0) return undefined;
  return { from: Math.min(...parts.map(({ start }) => start)), to: Math.max(...parts.map(({ end }) => end)) };
}

export function focusSelection() {
  const span = selectedSpan() ?? state.ruler;
  if (span) frame(span.from - LEAST_CYCLES, span.to + LEAST_CYCLES, 1);
}

/** The axis reaches beyond the launch, but the ruler does not. @param {number[]} ends */
export function measure(...ends) {
  const [from, to] = ends.map((time) => clamp(Math.round(time), 0, state.launch.cycles)).sort((a, b) => a - b);
  update({ ruler: { from, to } });
}

export function measureSelection() {
  const span = selectedSpan();
  if (span && !state.ruler) measure(span.from, span.to);
  else update({ ruler: undefined });
}

/** The next or previous instruction on the selected one's pipe. @param {number} direction */
export function selectNeighbour(direction) {
  const { instruction } = state.selection;
  const list = instruction ? instruction.core.pipes[instruction.shape.pipe] : state.core.instructions;
  const next = list[instruction ? list.indexOf(instruction) + direction : 0];
  if (next) selectInstruction(next);
}

/** Back to what it waited for, or on to what waited for it. @param {number} direction */
export function followArrow(direction) {
  const { instruction } = state.selection;
  if (!instruction) return;
  const waiter = () =>
    instruction.core.pipes[instruction.shape.pipe].find((one) => one.releasedBy === instruction) ??
    instruction.core.instructions.find((one) => one.behind === instruction || one.releasedBy === instruction);
  const next = direction < 0 ? (instruction.releasedBy ?? instruction.behind) : (instruction.releases ?? waiter());
  if (next) selectInstruction(next);
}
