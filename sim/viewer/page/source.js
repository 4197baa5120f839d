// The kernel's source, with each line's cycles, its findings, and the pipes that are at it now.
import { selectLine } from "./actions.js";
import { PIPE_FILLS } from "./colours.js";
import { isWork, linesOf, run, sameLine } from "./data.js";
import { byId, element, fill, styled, titled } from "./dom.js";
import { counted, fileName, grouped, PIPES, SCALAR } from "./format.js";
import { remembered } from "./launch.js";
import { lastIssued, pipesAt } from "./moment.js";
import { state, watch } from "./state.js";

/** @import { SourceLine } from "./data.js" */
/** @import { Core } from "./launch.js" */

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

/** By shape or by reason: the cycles in flight, and those stalled. The kernel's end is no stall to mend. */
const cyclesOf = remembered((/** @type {Core} */ core) => {
  /** @type {Map<SourceLine, number>[]} */
  const [busy, stalled] = [new Map(), new Map()];
  for (const { shape, start, end } of core.instructions) {
    if (isWork(shape)) busy.set(shape, (busy.get(shape) ?? 0) + end - start);
  }
  for (const { reason, start, end, instruction } of core.stalls.flat()) {
    if (instruction?.shape.origin !== "drain") stalled.set(reason, (stalled.get(reason) ?? 0) + end - start);
  }
  return [busy, stalled];
});

/** @param {string} text */
function code(text) {
  const comment = /^(?:[^"/]|"(?:[^"\\]|\\.)*"|\/(?!\/))*/.exec(text.slice(0, 400))?.[0].length ?? 0;
  if (!text.startsWith("//", comment)) return element("code", text);
  return element("code", text.slice(0, comment), element("span.faint", text.slice(comment)));
}

function drawFile() {
  const file = files.value;
  const lines = linesOf(file);
  const [busy, stalled] = cyclesOf(state.core).map((totals) => {
    const byLine = new Float64Array(lines.length + 1);
    for (const [source, cycles] of totals) if (source.file === file) byLine[source.line] += cycles;
    return byLine;
  });
  const most = busy.reduce((a, cycles, line) => Math.max(a, cycles + stalled[line]), 1);
  rows = lines.map((text, index) => {
    const line = index + 1;
    const cycles = element("span.cycles");
    if (busy[line] + stalled[line] > 0) {
      const bar = styled(element(busy[line] >= stalled[line] ? "i.busy" : "i.stalled"), {
        width: `${(100 * (busy[line] + stalled[line])) / most}%`,
      });
      fill(cycles, bar, element("span", grouped(busy[line] + stalled[line])));
      titled(cycles, `${counted(busy[line], "cycle")} in flight, ${grouped(stalled[line])} stalled`);
    }
    const row = element("div.row", cycles, element("span.number", `${line}`), code(text));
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
    if (at.length === 0) at = [pipe === SCALAR && busy ? lastIssued(state.core, state.cursor)?.shape : stall?.reason];
    const sources = at.filter((source) => source !== undefined);
    return sources
      .filter((a, index) => sources.findIndex((b) => sameLine(a, b)) === index)
      .map((source) => {
        const badge = busy
          ? styled(element("span.here", PIPES[pipe]), { background: PIPE_FILLS[pipe] })
          : element("span.here.stalled", `${PIPES[pipe]} waits`);
        rowAt(source)?.append(badge);
        return badge;
      });
  });
}

/** The lines of the core's first work. */
function firstLines() {
  const shapes = state.core.instructions
    .slice(0, 12)
    .map(({ shape }) => shape)
    .filter(isWork);
  return shapes.length > 0
    ? shapes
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
