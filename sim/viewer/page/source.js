// The kernel's source, with each line's cycles, its findings, and the pipes that are at it now.
import { selectLine } from "./actions.js";
import { isWork, linesOf, run, sameLine } from "./data.js";
import { byId, element, fill, styled, titled } from "./dom.js";
import { abridged, counted, fileName, grouped, PIPES, SCALAR } from "./format.js";
import { beingIssued, pipesAt } from "./moment.js";
import { state, watch } from "./state.js";

/** @import { SourceLine } from "./data.js" */

const list = byId("source");
const files = /** @type {HTMLSelectElement} */ (byId("file"));

/** The rows of the file that is shown, from line 1. @type {HTMLElement[]} */
let rows = [];
/** What the last cursor and the last selection added to them. @type {HTMLElement[]} */
let badges = [];
/** @type {HTMLElement[]} */
let labels = [];

/** @param {SourceLine} source */
const rowAt = ({ file, line }) => (file === files.value ? rows[line - 1] : undefined);

/**
 * By line of one file: the cycles in which at least one of its spans ran.
 * @template {{start: number, end: number}} Span @param {Span[][]} pipes @param {string} file
 * @param {(span: Span) => SourceLine | false} sourceOf
 */
function cyclesByLine(pipes, file, sourceOf) {
  const totals = new Float64Array(linesOf(file).length + 1);
  for (const spans of pipes) {
    const countedUntil = new Float64Array(totals.length);
    for (const span of spans) {
      const source = sourceOf(span);
      if (!source || source.file !== file || span.end <= countedUntil[source.line]) continue;
      totals[source.line] += Math.min(span.end, state.launch.cycles) - Math.max(span.start, countedUntil[source.line]);
      countedUntil[source.line] = span.end;
    }
  }
  return totals;
}

/** @param {string} text */
function code(text) {
  const comment = /^(?:[^"/]|"(?:[^"\\]|\\.)*"|\/(?!\/))*/.exec(text.slice(0, 400))?.[0].length ?? 0;
  if (!text.startsWith("//", comment)) return element("code", text);
  return element("code", text.slice(0, comment), element("span.faint", text.slice(comment)));
}

function drawFile() {
  const file = files.value;
  const lines = linesOf(file);
  const busy = cyclesByLine(state.core.pipes, file, ({ shape }) => isWork(shape) && shape);
  // The kernel's end is no stall to mend.
  const stalled = cyclesByLine(
    state.core.stalls,
    file,
    (one) => one.instruction?.shape.origin !== "drain" && one.reason,
  );
  const shown = busy.map((cycles, line) => cycles || stalled[line]);
  const most = shown.reduce((a, b) => Math.max(a, b), 1);
  rows = lines.map((text, index) => {
    const line = index + 1;
    const cycles = element("span.cycles");
    if (shown[line] > 0) {
      const bar = styled(element(busy[line] > 0 ? "i.busy" : "i.stalled"), { width: `${(100 * shown[line]) / most}%` });
      fill(cycles, bar, element("span", abridged(shown[line])));
      titled(cycles, `${counted(busy[line], "cycle")} busy, ${grouped(stalled[line])} stalled`);
    }
    const row = element("div.row", cycles, element("span.number", `${line}`), code(text), element("span.pipes-here"));
    row.onclick = () => selectLine({ file, line });
    return row;
  });
  fill(list, rows.length > 0 ? rows : element("p.faint", "The source could not be read."));
  for (const step of state.launch.data.critical_path) {
    if (step.cycles * 100 >= state.launch.cycles) rowAt(step)?.classList.add("critical");
  }
  for (const { at, other, severity } of [...state.launch.findings].reverse()) {
    for (const side of [at, other]) if (side) rowAt(side)?.setAttribute("data-finding", severity);
  }
}

/** @param {SourceLine[]} sources the first is the one that must be seen */
function show(sources) {
  const [{ file }] = sources;
  if (file !== files.value && linesOf(file).length > 0) {
    files.value = file;
    drawFile();
  }
  const tops = sources.flatMap((source) => rowAt(source)?.offsetTop ?? []);
  const room = list.clientHeight - 50;
  const [top, bottom] =
    Math.max(...tops) - Math.min(...tops) < room ? [Math.min(...tops), Math.max(...tops)] : [tops[0], tops[0]];
  if (top < list.scrollTop || bottom > list.scrollTop + room) list.scrollTop = (top + bottom - room) / 2;
}

/** @returns {(SourceLine & {label?: string})[]} */
function selectedLines() {
  const { instruction, stall, line, finding } = state.selection;
  return [instruction?.shape, stall?.reason, line, finding?.at, finding?.other].filter((one) => one !== undefined);
}

function drawSelection() {
  for (const label of labels) label.remove();
  for (const row of list.querySelectorAll(".on")) row.classList.remove("on");
  const sources = selectedLines();
  labels = sources.flatMap((source) => {
    const row = rowAt(source);
    row?.classList.add("on");
    if (!row || !source.label) return [];
    const label = element(`div.label.${state.selection.finding?.severity}`, `↑ ${source.label}`);
    row.after(label);
    return [label];
  });
}

function drawCursor() {
  for (const badge of badges) badge.remove();
  badges = pipesAt(state.core, state.cursor).flatMap(({ running, stall, busy }, pipe) => {
    /** @type {(SourceLine | undefined)[]} */
    let at = running.map(({ shape }) => shape);
    if (at.length === 0) at = [pipe === SCALAR && busy ? beingIssued(state.core, state.cursor)?.shape : stall?.reason];
    const sources = at.filter((source) => source !== undefined);
    return sources
      .filter((a, index) => sources.findIndex((b) => sameLine(a, b)) === index)
      .map((source) => {
        const badge = busy ? element("span.here", PIPES[pipe]) : element("span.here.stalled", `${PIPES[pipe]} waits`);
        rowAt(source)?.lastElementChild?.append(badge);
        return badge;
      });
  });
}

/** The lines of work on the critical path, the longest first; without a path, those of the first work. */
function firstLines() {
  const { shapes, critical_path: path } = state.launch.data;
  const work = shapes.filter(isWork);
  const critical = path.filter((step) => work.some((shape) => sameLine(shape, step)));
  const lines = (critical.length > 0 ? critical : work).slice(0, 4);
  return lines.length > 0
    ? lines
    : [run.run_findings.find(({ launch }) => launch === 0)?.at ?? state.launch.data.entry];
}

export function startSource() {
  fill(
    files,
    run.sources.map(({ file }) => titled(new Option(fileName(file), file), file)),
  );
  files.onchange = () => [drawFile, drawSelection, drawCursor].forEach((draw) => draw());
  watch(drawFile, ["core"]);
  watch(() => show(firstLines()), []);
  watch(() => selectedLines().length > 0 && show(selectedLines()), ["selection"]);
  watch(drawSelection, ["selection", "core"]);
  watch(drawCursor, ["cursor", "selection", "core"]);
}
