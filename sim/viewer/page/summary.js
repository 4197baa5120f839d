// The totals of the launch and of the run, shown while nothing is selected. They ignore the window.
import { openLaunch, selectFinding } from "./actions.js";
import { run } from "./data.js";
import { button, element, styled, table } from "./dom.js";
import { counted, duration, grouped, percent, PIPE_KEYS, PIPES } from "./format.js";
import { lineLink } from "./links.js";
import { state, update } from "./state.js";

/** @import { FindingData, RankedLine } from "./data.js" */
/** @import { Child } from "./dom.js" */

const MOST_RANKED = 5;

/** @param {string} title @param {Child[]} contents */
const section = (title, contents) => (contents.length > 0 ? [element("h4", title), ...contents] : []);

/** @param {FindingData} finding @param {() => void} act @param {string} [where] */
const findingRow = (finding, act, where = "") =>
  element("p", button(`link.${finding.severity}`, act, finding.code), `${where}: ${finding.message.split("\n")[0]}`);

function pipeTable() {
  const { id, cycles, pipes } = state.core.totals;
  return table(
    "figures.pipes",
    [`core ${id}`, "", "busy", "stalled", "idle"],
    PIPES.map((name, pipe) => {
      const { busy, idle } = pipes[PIPE_KEYS[pipe]];
      const stalled = cycles - busy - idle;
      const bar = element(
        "span.meter",
        styled(element("i.busy"), { width: `${(100 * busy) / cycles}%` }),
        styled(element("i.stalled"), { width: `${(100 * stalled) / cycles}%` }),
      );
      return [name, bar, percent(busy, cycles), percent(stalled, cycles), percent(idle, cycles)];
    }),
  );
}

/** @param {string} title @param {RankedLine[]} lines */
function ranking(title, lines) {
  const { cycles } = state.launch;
  const rows = lines
    .slice(0, MOST_RANKED)
    .filter((line) => line.cycles * 100 >= cycles)
    .map((line) => [
      [lineLink(line, `line ${line.line}`), ` ${line.message}`],
      grouped(line.cycles),
      percent(line.cycles, cycles),
    ]);
  return rows.length > 0 ? [table("figures", [title, "cycles", ""], rows)] : [];
}

function limitTable() {
  const { data, cycles } = state.launch;
  const rows = Object.entries(data.verdict?.limits ?? {}).map(([name, needed]) => [
    name,
    grouped(needed),
    percent(needed, cycles),
  ]);
  return rows.length > 0 && table("figures", ["Least time that each part needs", "cycles", ""], rows);
}

function coreTable() {
  if (state.launch.cores.length < 2) return undefined;
  const rows = state.launch.cores.map((core) => [
    button("link", () => update({ core }), `core ${core.id}`),
    grouped(core.totals.cycles),
    ...PIPE_KEYS.map((key) => percent(core.totals.pipes[key].busy, core.totals.cycles)),
  ]);
  return table("figures", ["Busy", "cycles", ...PIPES], rows);
}

/** Those of host calls and of other launches. */
function otherFindings() {
  return run.run_findings
    .filter(({ launch }) => launch === 0 || launch !== state.launch.data.number)
    .filter(({ follows }) => !follows)
    .map((finding) => {
      const data = run.launches.find(({ number }) => number === finding.launch);
      const act = () => {
        if (data) openLaunch(data);
        const same = state.launch.findings.find(({ code, at }) => code === finding.code && at.line === finding.at.line);
        selectFinding((data && same) ?? finding);
      };
      return findingRow(finding, act, finding.launch === 0 ? " in a host call" : ` in launch ${finding.launch}`);
    });
}

function runTable() {
  const rows = run.kernels.map(({ kernel, block_dim, launches, total_us }) => [
    kernel,
    grouped(block_dim),
    grouped(launches),
    duration(total_us),
  ]);
  const title = `Whole run: ${counted(run.launch_count, "launch", "launches")}, ${duration(run.total_us)}`;
  return run.launch_count > 1
    ? section(title, [table("figures", ["kernel", "blocks", "launches", "total"], rows)])
    : [];
}

function exitNote() {
  if (run.outputs !== undefined)
    return run.outputs && element(run.program_exit === 0 ? "p.lines" : "p.lines.error", run.outputs);
  if (run.program_exit === null) return element("p.error", "The program did not reach its end.");
  return run.program_exit !== 0 && element("p.error", `The program failed with status ${run.program_exit}.`);
}

/** @returns {Child[]} */
export function summary() {
  const { data, findings } = state.launch;
  const estimated = data.estimated_apis?.join(", ");
  return [
    exitNote(),
    ...findings.map((finding) => findingRow(finding, () => selectFinding(finding))),
    data.number > 0 && pipeTable(),
    ...ranking("Critical path", data.critical_path),
    ...ranking("Longest stalls", data.stalls),
    limitTable(),
    estimated && element("p.faint", `The instructions of ${estimated} are aivsim's own, so their time is an estimate.`),
    ...section("Other findings", otherFindings()),
    ...runTable(),
    coreTable(),
  ];
}
