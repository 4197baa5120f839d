// The kernel's source, with each line's cycles, its findings, and the pipes that are at it now.
import { selectLine } from "./actions.js";
import { isWork, linesOf, run, sameLine, toneOf } from "./data.js";
import { byId, element, fill, styled, titled } from "./dom.js";
import { figuresOfLine } from "./figures.js";
import { abridged, counted, fileName, PIPES, SCALAR } from "./format.js";
import { t } from "./language.js";
import { beingIssued, pipesAt } from "./moment.js";
import { state, watch } from "./state.js";
import { scopeOf } from "./wording.js";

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

/** @param {string} text */
function code(text) {
  const comment = /^(?:[^"/]|"(?:[^"\\]|\\.)*"|\/(?!\/))*/.exec(text.slice(0, 400))?.[0].length ?? 0;
  if (!text.startsWith("//", comment)) return element("code", text);
  return element("code", text.slice(0, comment), element("span.faint", text.slice(comment)));
}

/** @param {{cycles: number, isBusy: boolean}} figure @param {number} most */
function gutter({ cycles, isBusy }, most) {
  if (cycles === 0) return element("span.cycles");
  const bar = styled(element(isBusy ? "i.busy" : "i.stalled"), { width: `${(100 * cycles) / most}%` });
  const meaning = isBusy ? t("In flight for", "执行") : t("Stalled for", "阻塞");
  return titled(
    element("span.cycles", bar, element("span", abridged(cycles))),
    `${meaning} ${counted(cycles, "cycle")}`,
  );
}

function drawFile() {
  const file = files.value;
  const lines = linesOf(file);
  const { launch, core } = state;
  const figures = lines.map((_, index) => figuresOfLine(core, { file, line: index + 1 }));
  const most = figures.reduce((a, b) => Math.max(a, b.cycles), 1);
  rows = lines.map((text, index) => {
    const line = index + 1;
    const cycles = gutter(figures[index], most);
    const row = element("div.row", cycles, element("span.number", `${line}`), code(text), element("span.pipes-here"));
    row.onclick = () => selectLine({ file, line });
    return row;
  });
  fill(list, rows.length > 0 ? rows : element("p.faint", t("The source could not be read.", "无法读取源码。")));
  titled(fill(byId("source-scope"), scopeOf(launch, core)), t("What the figures cover", "左侧数字的统计范围"));
  for (const step of core.id === launch.data.slowest_core ? launch.data.path_lines : []) {
    if (step.cycles * 100 >= launch.cycles) rowAt(step)?.classList.add("critical");
  }
  const hosts = run.run_findings.filter((finding) => finding.launch === 0);
  for (const finding of [...hosts, ...launch.findings].reverse()) {
    for (const side of [finding.at, finding.other])
      if (side) rowAt(side)?.setAttribute("data-finding", toneOf(finding));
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
  const room = list.clientHeight - 70;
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
  const { finding } = state.selection;
  labels = sources.flatMap((source) => {
    const row = rowAt(source);
    row?.classList.add("on");
    if (!row || !source.label) return [];
    const label = element(`div.label.${finding ? toneOf(finding) : ""}`, `↑ ${source.label}`);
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
        const badge = busy
          ? element("span.here", PIPES[pipe])
          : element("span.here.stalled", PIPES[pipe], t(" waits", " 等待"));
        rowAt(source)?.lastElementChild?.append(badge);
        return badge;
      });
  });
}

/** The lines of work on the critical path, the longest first; without a path, those of the first work. */
function firstLines() {
  const { shapes, path_lines: path } = state.launch.data;
  const work = shapes.filter(isWork);
  const critical = path.filter((step) => work.some((shape) => sameLine(shape, step)));
  const lines = (critical.length > 0 ? critical : work).slice(0, 4);
  return lines.length > 0
    ? lines
    : [run.run_findings.find(({ launch }) => launch === 0)?.at ?? state.launch.data.entry];
}

/** From the selected line, or else from the first in sight. @param {number} direction */
export function selectNextLine(direction) {
  const selected = selectedLines().find(rowAt);
  const line = selected ? selected.line + direction : rows.findIndex((row) => row.offsetTop >= list.scrollTop) + 1;
  if (rows[line - 1]) selectLine({ file: files.value, line });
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
