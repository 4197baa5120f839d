// Above the timeline: the launch and its verdict, its findings, the other launches, and the controls.
import { openLaunch, showAll, zoom } from "./actions.js";
import { isError, run } from "./data.js";
import { button, byId, element, fill, styled, titled } from "./dom.js";
import { allFindings, findingChip, whereabouts } from "./findings.js";
import { counted, duration, grouped, launchNumber } from "./format.js";
import { highlight, selectMatch } from "./highlight.js";
import { said, t } from "./language.js";
import { state, update, watch } from "./state.js";

/** @import { LaunchData } from "./data.js" */

/** But every error has one. */
const MOST_CHIPS = 4;

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {LaunchData} data */
const outcomeOf = (data) => (data.completed ? duration(data.task_us) : t("did not finish", "未能完成"));

/** @param {LaunchData} data */
function launchName(data) {
  const error = data.findings.find(isError)?.code;
  return launchNumber(data.number) + t(": ", "：") + [data.kernel, outcomeOf(data), error].filter(Boolean).join(", ");
}

function drawTitle() {
  const { data, cycles, cores } = state.launch;
  const name = data.kernel || t("no launch", "没有启动");
  document.title = `${name} · aivsim`;
  fill(byId("kernel"), name);
  const [chip, coreCount, length] = [said(run.conditions), counted(cores.length, "core"), counted(cycles, "cycle")];
  const facts = t(` on ${chip}; ${coreCount}, ${length}`, `，${chip}；${coreCount}，${length}`);
  const time = duration(cycles / run.clock_mhz);
  const error = data.accuracy ? ` ±${Math.round(100 * data.accuracy.typical_error)}%` : "";
  fill(byId("facts"), data.number > 0 && [element("b", outcomeOf(data)), error, facts]);
  titled(
    byId("facts"),
    t(`The cycles take ${time}; the rest is the cost of the launch. `, `这些周期耗时 ${time}，其余是启动开销。`) +
      (data.accuracy_text ? said(data.accuracy_text) : ""),
  );
  const [bound, ...reason] = data.verdict_text ? said(data.verdict_text).split(/(?<=: |：)/) : [];
  fill(byId("verdict"), element("b", bound), reason);
  byId("compact-option").hidden = cores.length < 2;
}

function failure() {
  const status = run.program_exit;
  if (status === null) return t("The program did not reach its end.", "程序没有运行到结束。");
  if (status === 0) return undefined;
  if (run.outputs !== undefined) return run.outputs && t("An output is wrong.", "有输出不正确。");
  return t(`The program failed with status ${status}.`, `程序失败，退出码为 ${status}。`);
}

function drawFindings() {
  const findings = allFindings();
  const shown = findings.filter((finding, index) => index < MOST_CHIPS || isError(finding));
  const more = findings.length - shown.length;
  fill(
    byId("findings"),
    shown.map((finding) => findingChip(finding, whereabouts(finding))),
    more > 0 && button("chip", () => update({ selection: {} }), t(`${more} more`, `还有 ${more} 项`)),
  );
  fill(byId("failure"), failure());
}

function drawNotes() {
  const { isWhole, range } = state.launch;
  const [from, to] = [grouped(range.from), grouped(range.to)];
  const part = t(
    `The timeline and the source's figures cover cycles ${from} to ${to}; the pipes' shares and the summary, ` +
      "the whole launch.",
    `时间线和源码旁的数字只统计周期 ${from} 至 ${to}；各流水的占比和概要统计的是整次启动。`,
  );
  fill(
    byId("notes"),
    [...run.notes.map(said), ...(isWhole ? [] : [part])].map((note) => element("p", note)),
  );
}

/** A menu, and for the mouse a bar for each launch, as wide as it is long. */
function drawLaunches() {
  byId("launch").hidden = byId("launches").hidden = run.launches.length < 2;
  input("launch").value = `${run.launches.indexOf(state.launch.data)}`;
  run.launches.forEach((data, index) => (byId("launch").children[index].textContent = launchName(data)));
  fill(
    byId("launches"),
    element("span.faint", counted(run.launch_count, "launch")),
    run.launches.map((data) => {
      const classes = `launch${data === state.launch.data ? ".on" : ""}${data.findings.some(isError) ? ".error" : ""}`;
      const bar = button(classes, () => openLaunch(data), run.launches.length <= 20 && data.kernel);
      bar.tabIndex = -1;
      return titled(styled(bar, { "flex-grow": `${(100 * data.task_us) / run.total_us + 1}` }), launchName(data));
    }),
  );
}

function drawControls() {
  const { query, selection } = state;
  const matches = query.trim() && !selection.line && !selection.buffer ? highlight()?.matches : undefined;
  const at = selection.instruction && matches ? matches.indexOf(selection.instruction) : -1;
  fill(byId("matches"), matches && `${at < 0 ? "" : `${grouped(at + 1)} ${t("of", "/")} `}${grouped(matches.length)}`);
  input("search").value = query;
  input("colouring").value = state.colouring;
  for (const key of /** @type {const} */ (["arrows", "path", "compact"])) input(key).checked = state[key];
}

export function startHeader() {
  fill(
    byId("launch"),
    run.launches.map((_, index) => new Option("", `${index}`)),
  );
  input("launch").onchange = () => openLaunch(run.launches[Number(input("launch").value)]);
  input("search").oninput = () => update({ query: input("search").value, selection: {} });
  // Enter also ends the composing of a Chinese word.
  input("search").onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    selectMatch(event.shiftKey ? -1 : 1);
    input("search").blur();
  };
  input("colouring").onchange = () => update({ colouring: input("colouring").value });
  for (const key of ["arrows", "path", "compact"]) input(key).onchange = () => update({ [key]: input(key).checked });
  byId("zoom-in").onclick = () => zoom(2);
  byId("zoom-out").onclick = () => zoom(1 / 2);
  byId("zoom-all").onclick = showAll;
  byId("theme").onclick = () => update({ dark: !state.dark });
  byId("language").onclick = () => update({ language: state.language === "zh" ? "en" : "zh" });
  watch(drawTitle, []);
  watch(drawNotes, []);
  watch(drawLaunches, []);
  watch(drawFindings, ["selection"]);
  watch(drawControls, ["query", "selection", "colouring", "arrows", "path", "compact"]);
}
