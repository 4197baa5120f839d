// Above the timeline: the launch and its verdict, its findings, the other launches, and the controls.
import { openLaunch, selectFinding, showAll, zoom } from "./actions.js";
import { run } from "./data.js";
import { button, byId, element, fill, styled, titled } from "./dom.js";
import { counted, duration, grouped, place } from "./format.js";
import { highlight, selectMatch } from "./highlight.js";
import { state, update, watch } from "./state.js";

/** @import { LaunchData } from "./data.js" */

const MOST_CHIPS = 4;

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {LaunchData} data */
const launchName = (data) => `launch ${data.number}: ${data.kernel}, ${duration(data.task_us)}`;

function drawTitle() {
  const { data, cycles, cores } = state.launch;
  document.title = `${data.kernel} · aivsim`;
  fill(byId("kernel"), data.kernel);
  fill(
    byId("facts"),
    data.number > 0 && [
      element("b", data.completed ? duration(data.task_us) : "did not finish"),
      ` on ${run.conditions}; ${counted(cores.length, "core")}, ${counted(cycles, "cycle")}`,
    ],
  );
  titled(byId("facts"), `The cycles take ${duration(cycles / run.clock_mhz)}; the rest is the cost of the launch.`);
  const [bound, ...reason] = data.verdict?.message.split(": ") ?? [];
  fill(byId("verdict"), bound && [element("b", `${bound}: `), reason.join(": ")]);
  input("launch").value = `${run.launches.indexOf(data)}`;
  byId("compact-option").hidden = cores.length < 2;
}

function drawFindings() {
  const { findings } = state.launch;
  const chips = findings.slice(0, MOST_CHIPS).map((finding) => {
    const classes = `chip.${finding.severity}${state.selection.finding === finding ? ".on" : ""}`;
    const lines = [finding.other, finding.at]
      .flatMap((side) => (side ? [side.line] : []))
      .sort((a, b) => a - b)
      .join(" and ");
    const text = ` ${finding.other ? "lines" : "line"} ${lines}`;
    return titled(
      button(classes, () => selectFinding(finding), element("b", finding.code), text),
      place(finding.at),
    );
  });
  const more = findings.length > MOST_CHIPS && `${findings.length - MOST_CHIPS} more`;
  fill(byId("findings"), chips, more && button("chip", () => update({ selection: {} }), more));
}

/** A bar for each launch, as wide as it is long. */
function drawLaunches() {
  byId("launches").hidden = run.launches.length < 2;
  fill(
    byId("launches"),
    element("span.faint", counted(run.launch_count, "launch", "launches")),
    run.launches.map((data) => {
      const faulty = data.findings.some(({ severity }) => severity === "error");
      const classes = `launch${data === state.launch.data ? ".on" : ""}${faulty ? ".error" : ""}`;
      const bar = button(classes, () => openLaunch(data), run.launches.length <= 20 && data.kernel);
      return titled(styled(bar, { "flex-grow": `${(100 * data.task_us) / run.total_us + 1}` }), launchName(data));
    }),
  );
}

function drawControls() {
  const { query, selection } = state;
  const matches = query.trim() && !selection.line && !selection.buffer ? highlight()?.matches : undefined;
  const at = selection.instruction && matches ? matches.indexOf(selection.instruction) : -1;
  fill(byId("matches"), matches && `${at < 0 ? "" : `${grouped(at + 1)} of `}${grouped(matches.length)}`);
  input("search").value = query;
  input("colouring").value = state.colouring;
  for (const key of /** @type {const} */ (["arrows", "path", "compact"])) input(key).checked = state[key];
}

export function startHeader() {
  fill(
    byId("notes"),
    run.notes.map((note) => element("p", note)),
  );
  fill(
    byId("launch"),
    run.launches.map((data, index) => new Option(launchName(data), `${index}`)),
  );
  byId("launch").hidden = run.launches.length < 2;
  input("launch").onchange = () => openLaunch(run.launches[Number(input("launch").value)]);
  input("search").oninput = () => update({ query: input("search").value, selection: {} });
  input("search").onkeydown = (event) => {
    if (event.key === "Enter") selectMatch(event.shiftKey ? -1 : 1);
  };
  input("colouring").onchange = () => update({ colouring: input("colouring").value });
  for (const key of ["arrows", "path", "compact"]) input(key).onchange = () => update({ [key]: input(key).checked });
  byId("zoom-in").onclick = () => zoom(2);
  byId("zoom-out").onclick = () => zoom(1 / 2);
  byId("zoom-all").onclick = showAll;
  byId("theme").onclick = () => update({ dark: !state.dark });
  watch(drawTitle, []);
  watch(drawLaunches, []);
  watch(drawFindings, ["selection"]);
  watch(drawControls, ["query", "selection", "colouring", "arrows", "path", "compact"]);
}
