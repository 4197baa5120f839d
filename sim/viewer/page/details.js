// All that is known about the selection.
import { selectFinding } from "./actions.js";
import { bufferFill } from "./colours.js";
import { comesFrom, fires, isWork, run, sameLine, statementAt } from "./data.js";
import { button, byId, element, fill, swatch, table } from "./dom.js";
import { counted, duration, grouped, hex, percent, PIPES, place, SCALAR } from "./format.js";
import { highlight, selectMatch } from "./highlight.js";
import { instructionLink, lineLink } from "./links.js";
import { state, update, watch } from "./state.js";
import { summary } from "./summary.js";
import { causeOf, kindOf, nameOf, operandText, ORIGINS } from "./wording.js";

/** @import { SourceLine } from "./data.js" */
/** @import { Child } from "./dom.js" */
/** @import { Buffer, Finding, Instruction, Stall } from "./launch.js" */

/** @typedef {[string, Child | Child[]]} Fact */

/** Leaves out those without a value. @param {Fact[]} list */
const facts = (list) =>
  table(
    "facts",
    [],
    list.filter(([, value]) => [value].flat().some(Boolean)),
  );

/** @param {{start: number, end: number}} span */
function during({ start, end }) {
  if (end > state.launch.cycles) return `from ${grouped(start)}, for ever`;
  const length = `${counted(end - start, "cycle")}, ${duration((end - start) / run.clock_mhz)}`;
  return `${grouped(start)} to ${grouped(end)}: ${length}`;
}

/** @param {SourceLine} source */
const quote = (source) => element("p", lineLink(source), " ", element("code", statementAt(source)));

/** @param {Finding[]} findings */
const findingLinks = (findings) =>
  findings.map((finding) => button(`chip.${finding.severity}`, () => selectFinding(finding), finding.code));

/** Through the syncs before it, back to the work whose end let it start. @param {Instruction} instruction */
function workAwaited(instruction) {
  /** @param {Instruction} one */
  const causeFor = (one) =>
    !isWork(one.shape) && (one.releasedBy?.end ?? 0) > one.start ? one.releasedBy : one.behind;
  let cause = causeFor(instruction);
  while (cause && !isWork(cause.shape)) cause = causeFor(cause);
  return cause;
}

/** @param {Instruction} instruction @returns {Fact[]} */
function waitFacts(instruction) {
  const { shape, issued, start, end, behind, releasedBy, releases, blocked } = instruction;
  const queued = start > issued ? `then ${counted(start - issued, "cycle")} in the queue` : "with nothing ahead of it";
  const work = workAwaited(instruction);
  const isWait = shape.role === "wait" || shape.role === "meet";
  return [
    ["Issued", shape.pipe !== SCALAR && `at ${grouped(issued)}, ${queued}`],
    ["Behind", behind && instructionLink(behind)],
    [isWait ? "Set by" : "After", releasedBy && [instructionLink(releasedBy), isWait && end === start && ", in time"]],
    ["Set by", blocked && "nothing: it waits for ever"],
    ["Waited for", work && work !== behind && work !== releasedBy && instructionLink(work)],
    ["Lets go", releases && instructionLink(releases)],
  ];
}

/** @param {Instruction} instruction */
function instructionDetails(instruction) {
  const { core, block, shape, operands, end, tile, critical, bankConflicts, hbmWait, l2Wait } = instruction;
  const losses = Object.entries({
    "bank conflicts": bankConflicts,
    "waiting for HBM": hbmWait,
    "waiting for L2": l2Wait,
  });
  const origin = ORIGINS[shape.origin] + (shape.origin === "user" || !shape.api ? "" : ` (${shape.api})`);
  return [
    element("h3", nameOf(instruction)),
    quote(shape),
    ...findingLinks(
      state.launch.findings.filter(({ first, second }) => first === instruction || second === instruction),
    ),
    facts([
      ["Runs on", `${PIPES[shape.pipe]}, core ${core.id}, block ${block}${tile < 0 ? "" : `, tile ${tile}`}`],
      ["Is", isWork(shape) ? [shape.mnemonic, shape.detail].filter(Boolean).join(", ") : origin],
      ...operands.map(
        (operand) =>
          /** @type {Fact} */ ([
            operand.writes ? "Writes" : "Reads",
            [
              operand.inUb && swatch(bufferFill(operand.buffer)),
              element("code", operandText(operand)),
              element("span.faint", ` ${operand.type}, ${grouped(operand.bytes)} B in ${operand.inUb ? "UB" : "GM"}`),
            ],
          ]),
      ),
      fires(shape)
        ? ["Fires", `at ${grouped(end)}`]
        : [isWork(shape) ? "In flight" : "Holds pipe", during(instruction)],
      ...waitFacts(instruction),
      ["Loses", losses.flatMap(([cause, cycles]) => (cycles > 0 ? `${counted(cycles, "cycle")} to ${cause} ` : []))],
      ["Critical", critical > 0 && `for ${counted(critical, "cycle")}, it decides the launch's time`],
      ["Called from", shape.callers.flatMap((caller) => [lineLink(caller), " "])],
    ]),
  ];
}

/** @param {Stall} stall */
function stallDetails(stall) {
  return [
    element("h3", `${PIPES[stall.reason.pipe]} ${causeOf(stall)}`),
    quote(stall.reason),
    facts([
      ["Stalled", during(stall)],
      ["Held up", stall.instruction && instructionLink(stall.instruction)],
      ["Ended by", stall.releasedBy && instructionLink(stall.releasedBy)],
    ]),
  ];
}

/** The instructions that stand out on this core, by kind. */
function matchTable() {
  /** @type {Map<string, {first: Instruction, count: number, cycles: number}>} */
  const kinds = new Map();
  for (const one of highlight()?.matches ?? []) {
    if (one.core !== state.core) continue;
    const key = `${kindOf(one.shape)} (${PIPES[one.shape.pipe]}, line ${one.shape.line})`;
    const total = kinds.get(key) ?? { first: one, count: 0, cycles: 0 };
    total.count += 1;
    total.cycles += fires(one.shape) ? 0 : one.end - one.start;
    kinds.set(key, total);
  }
  if (kinds.size === 0) return [element("p.faint", "No instruction in the timeline.")];
  const rows = [...kinds].map(([key, { first, count, cycles }]) => [
    fill(instructionLink(first), key),
    grouped(count),
    grouped(cycles),
    grouped(cycles / count),
  ]);
  return [
    table("figures", [`on core ${state.core.id}`, "count", "cycles", "each"], rows),
    element(
      "p",
      button("link", () => selectMatch(1), "Go to the next after the cursor"),
    ),
  ];
}

/** @param {SourceLine} source */
function lineDetails(source) {
  const { data, cycles, findings } = state.launch;
  /** @param {import("./data.js").RankedLine[]} ranking */
  const shares = (ranking) =>
    ranking
      .filter((one) => sameLine(one, source))
      .map((one) => element("div", `${one.message}: ${counted(one.cycles, "cycle")}, ${percent(one.cycles, cycles)}`));
  const isCaller = data.shapes.some((shape) => !sameLine(shape, source) && comesFrom(shape, source));
  return [
    element("h3", place(source)),
    element("p", element("code", statementAt(source))),
    ...findingLinks(findings.filter(({ at, other }) => sameLine(at, source) || (other && sameLine(other, source)))),
    facts([
      ["Critical path", shares(data.critical_path)],
      ["Stalls", shares(data.stalls)],
    ]),
    isCaller && element("p.faint", "With the instructions of what it calls."),
    ...matchTable(),
  ];
}

/** @param {Buffer} buffer */
function bufferDetails(buffer) {
  return [
    element("h3", swatch(bufferFill(buffer)), buffer.name),
    quote(buffer),
    element("p", `${counted(buffer.bytes, "byte")} at UB ${hex(buffer.address)}`),
    ...matchTable(),
  ];
}

/** @param {Finding} finding */
function findingDetails(finding) {
  /** @param {import("./data.js").FindingPlace | undefined} side @param {Instruction | undefined} instruction */
  const sideRow = (side, instruction) =>
    side &&
    side.line > 0 &&
    element(
      "p.side",
      lineLink(side),
      ` ${side.label ?? ""} `,
      instruction &&
        fill(
          instructionLink(instruction),
          `from cycle ${grouped(instruction.start)}${instruction.blocked ? "" : ` to ${grouped(instruction.end)}`}`,
        ),
    );
  const { first, second, count } = finding;
  const lucky =
    first && second && first.core === second.core && /after/.test(finding.code) && first.end <= second.start;
  return [
    element(`h3.${finding.severity}`, `${finding.severity}: ${finding.code}`),
    element("p.lines", element("b", finding.message)),
    sideRow(finding.other, first),
    sideRow(finding.at, second),
    finding.help && element("p.lines", element("b", "Help: "), finding.help),
    finding.suggested_lines && element("pre", finding.suggested_lines.join("\n")),
    lucky && element("p.faint", "They ran in order this time, but only by luck of timing."),
    ...(finding.notes ?? []).map((note) => element(note.includes("\n") ? "pre" : "p.faint", note)),
    finding.cycles !== undefined && element("p.faint", `${counted(finding.cycles, "cycle")} at stake.`),
    count > 1 && element("p.faint", `Seen ${grouped(count)} times; the first is marked.`),
    element("p.faint", "For the full lesson, run ", element("code", `aivsim explain ${finding.code}`)),
  ];
}

function draw() {
  const { instruction, stall, line, finding, buffer } = state.selection;
  const details =
    (instruction && instructionDetails(instruction)) ??
    (stall && stallDetails(stall)) ??
    (line && lineDetails(line)) ??
    (finding && findingDetails(finding)) ??
    (buffer && bufferDetails(buffer));
  fill(byId("details-title"), details ? "Selection" : "Summary");
  byId("to-summary").hidden = !details;
  fill(byId("details"), details ?? summary()).scrollTop = 0;
}

export function startDetails() {
  byId("to-summary").onclick = () => update({ selection: {} });
  watch(draw, ["selection", "core", "colouring"]);
}
