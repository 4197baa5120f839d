// The totals of the launch and of the run, shown while nothing is selected. They ignore the window.
import { run, toneOf } from "./data.js";
import { button, element, styled, table } from "./dom.js";
import { accountOf } from "./figures.js";
import { allFindings, findingName, goToFinding, whereabouts } from "./findings.js";
import { coreName, counted, duration, grouped, lineName, percent, PIPES } from "./format.js";
import { said, t } from "./language.js";
import { lineLink } from "./links.js";
import { state, update } from "./state.js";

/** @import { RankedLine } from "./data.js" */
/** @import { Child } from "./dom.js" */
/** @import { Core, Finding } from "./launch.js" */

const MOST_RANKED = 5;

const cyclesHeading = () => t("cycles", "周期");

/** @param {Core} core */
const coreLink = (core) => button("link", () => update({ core }), coreName(core));

/** @param {Finding} finding */
const findingRow = (finding) =>
  element(
    "p",
    button(`link.${toneOf(finding)}`, () => goToFinding(finding), findingName(finding)),
    ` (${whereabouts(finding)}): ${finding.message.split("\n")[0]}`,
  );

function pipeTable() {
  const { core } = state;
  const rows = PIPES.map((name, pipe) => {
    const { cycles, busy, stalled, idle } = accountOf(core, pipe);
    const bar = element(
      "span.meter",
      styled(element("i.busy"), { width: `${(100 * busy) / cycles}%` }),
      styled(element("i.stalled"), { width: `${(100 * stalled) / cycles}%` }),
    );
    return [name, bar, percent(busy, cycles), percent(stalled, cycles), percent(idle, cycles)];
  });
  const headings = [t("busy", "忙碌"), t("stalled", "阻塞"), t("idle", "空闲")];
  return table("figures.pipes", [coreName(core), counted(core.totals.cycles, "cycle"), ...headings], rows);
}

/** Of the shown core. @param {string} classes @param {string} title @param {RankedLine[]} lines */
function ranking(classes, title, lines) {
  const { cycles } = state.core.totals;
  const rows = lines
    .slice(0, MOST_RANKED)
    .filter((line) => line.cycles * 100 >= cycles)
    .map((line) => [
      [lineLink(line, lineName(line)), ` ${said(line.text)}`],
      grouped(line.cycles),
      percent(line.cycles, cycles),
    ]);
  return rows.length > 0 && table(`figures.${classes}`, [title, cyclesHeading(), ""], rows);
}

function criticalPath() {
  const { data, cores } = state.launch;
  if (data.path_lines.length === 0) return undefined;
  if (state.core.id === data.slowest_core) return ranking("path", t("Critical path", "关键路径"), data.path_lines);
  return element("p", t("The critical path ends on ", "关键路径终止于"), coreLink(cores[data.slowest_core]));
}

function limitTable() {
  const { data, cycles, cores } = state.launch;
  const rows = Object.entries(data.verdict?.limits ?? {}).map(([name, needed]) => [
    name,
    grouped(needed),
    percent(needed, cycles),
  ]);
  const title =
    t("Least time that each part needs", "各部件至少需要的时间") +
    (cores.length > 1 ? t(", on its busiest core", "（取其最忙的核）") : "");
  return rows.length > 0 && table("figures.limits", [title, cyclesHeading(), ""], rows);
}

function coreTable() {
  if (state.launch.cores.length < 2) return undefined;
  const rows = state.launch.cores.map((core) => [
    coreLink(core),
    grouped(core.totals.cycles),
    ...PIPES.map((_, pipe) => percent(accountOf(core, pipe).busy, core.totals.cycles)),
  ]);
  return table("figures.cores", [t("Busy", "忙碌"), cyclesHeading(), ...PIPES], rows);
}

function runTable() {
  if (run.launch_count < 2) return [];
  const rows = run.kernels.map(({ kernel, block_dim, launches, total_us }) => [
    kernel,
    grouped(block_dim),
    grouped(launches),
    duration(total_us),
  ]);
  const [launches, time] = [counted(run.launch_count, "launch"), duration(run.total_us)];
  return [
    element("h4", t(`Whole run: ${launches}, ${time}`, `整个程序：${launches}，${time}`)),
    table("figures", t(["kernel", "blocks", "launches", "total"], ["核函数", "block 数", "启动次数", "总耗时"]), rows),
  ];
}

/** @returns {Child[]} */
export function summary() {
  const { launch, core } = state;
  const estimated = launch.data.estimated_apis?.join(", ");
  const estimateNote = t(
    `The instructions of ${estimated} are aivsim's own, so their time is an estimate.`,
    `${estimated} 的指令序列是 aivsim 自己实现的，因此耗时只是估计值。`,
  );
  return [
    run.outputs && element(run.program_exit === 0 ? "p.lines" : "p.lines.error", run.outputs),
    ...allFindings().map(findingRow),
    launch.data.number > 0 && pipeTable(),
    criticalPath(),
    ranking("stalls", t(`Longest stalls of ${coreName(core)}`, `${coreName(core)} 最长的阻塞`), core.longestStalls),
    limitTable(),
    estimated && element("p.faint", estimateNote),
    ...runTable(),
    coreTable(),
  ];
}
