// All that is known about the selection.
import { bufferFill } from "./colours.js";
import { comesFrom, fires, isWork, run, sameLine, statementAt } from "./data.js";
import { button, byId, element, fill, swatch, table } from "./dom.js";
import { cyclesInFlight, figuresOfLine } from "./figures.js";
import { findingDetails } from "./finding_details.js";
import { findingChip } from "./findings.js";
import {
  coreName,
  counted,
  duration,
  grouped,
  hex,
  lineName,
  percent,
  PIPES,
  place,
  SCALAR,
  tileName,
} from "./format.js";
import { highlight, selectMatch } from "./highlight.js";
import { said, t } from "./language.js";
import { remembered } from "./launch.js";
import { instructionLink, lineLink } from "./links.js";
import { state, update, watch } from "./state.js";
import { summary } from "./summary.js";
import { causeOf, kindOf, nameOf, operandText, originOf, scopeOf } from "./wording.js";

/** @import { SourceLine } from "./data.js" */
/** @import { Child } from "./dom.js" */
/** @import { Buffer, Instruction, Stall } from "./launch.js" */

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
  if (end > state.launch.cycles) return t(`from ${grouped(start)}, for ever`, `自 ${grouped(start)} 起，永不结束`);
  const [cycles, time] = [counted(end - start, "cycle"), duration((end - start) / run.clock_mhz)];
  return t(
    `${grouped(start)} to ${grouped(end)}: ${cycles}, ${time}`,
    `${grouped(start)} 至 ${grouped(end)}：${cycles}，${time}`,
  );
}

/** @param {(string | false)[]} parts */
const listed = (...parts) => parts.filter(Boolean).join(t(", ", "，"));

/** @param {number} time */
const atCycle = (time) => t(`at ${grouped(time)}`, `周期 ${grouped(time)}`);

/** @param {SourceLine} source */
const quote = (source) => element("p", lineLink(source), " ", element("code", statementAt(source)));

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
  const cycles = counted(start - issued, "cycle");
  const queued =
    start > issued ? t(`then ${cycles} in the queue`, `随后排队 ${cycles}`) : t("with nothing ahead of it", "无需排队");
  const work = workAwaited(instruction);
  const isWait = shape.role === "wait" || shape.role === "meet";
  const setBy = t("Set by", "置位者");
  return [
    [t("Issued", "发射"), shape.pipe !== SCALAR && listed(atCycle(issued), queued)],
    [t("Behind", "前一条"), behind && instructionLink(behind)],
    [
      isWait ? setBy : t("After", "晚于"),
      releasedBy && [instructionLink(releasedBy), isWait && end === start && t(", in time", "，无需等待")],
    ],
    [setBy, blocked && t("nothing: it waits for ever", "没有：它将永远等待")],
    [t("Waited for", "实际等待"), work && work !== behind && work !== releasedBy && instructionLink(work)],
    [t("Lets go", "放行"), releases && instructionLink(releases)],
  ];
}

/** @param {import("./launch.js").Operand} operand @returns {Fact} */
function operandFact(operand) {
  const [bytes, space] = [grouped(operand.bytes), operand.inUb ? "UB" : "GM"];
  return [
    operand.writes ? t("Writes", "写") : t("Reads", "读"),
    [
      operand.inUb && swatch(bufferFill(operand.buffer)),
      element("code", operandText(operand)),
      element("span.faint", " ", listed(operand.type, t(`${bytes} B in ${space}`, `${space} 中 ${bytes} 字节`))),
    ],
  ];
}

/** @param {Instruction} instruction */
function lossesOf({ bankConflicts, hbmWait, l2Wait }) {
  /** @param {number} cycles @param {string} english @param {string} chinese */
  const loss = (cycles, english, chinese) =>
    cycles > 0 && t(`${counted(cycles, "cycle")} to ${english}`, `${chinese} ${counted(cycles, "cycle")}`);
  return listed(
    loss(bankConflicts, "bank conflicts", "bank 冲突"),
    loss(hbmWait, "waiting for HBM", "等待 HBM"),
    loss(l2Wait, "waiting for L2", "等待 L2"),
  );
}

/** @param {Instruction} instruction */
function instructionDetails(instruction) {
  const { core, block, shape, operands, end, tile, critical } = instruction;
  const origin = originOf(shape) + (shape.origin === "user" || !shape.api ? "" : ` (${shape.api})`);
  const decisive = counted(critical, "cycle");
  return [
    element("h3", nameOf(instruction)),
    quote(shape),
    ...state.launch.findings
      .filter(({ first, second }) => first === instruction || second === instruction)
      .map((finding) => findingChip(finding)),
    facts([
      [
        t("Runs on", "运行于"),
        listed(PIPES[shape.pipe], coreName(core), `block ${block}`, tile >= 0 && tileName(tile, core.range)),
      ],
      [t("Is", "指令"), isWork(shape) ? listed(shape.mnemonic, said(shape.detail)) : origin],
      ...operands.map(operandFact),
      fires(shape)
        ? [t("Fires", "置位"), atCycle(end)]
        : [isWork(shape) ? t("In flight", "执行") : t("Holds pipe", "阻塞流水"), during(instruction)],
      ...waitFacts(instruction),
      [t("Loses", "损失"), lossesOf(instruction)],
      [
        t("Critical", "关键路径"),
        critical > 0 && t(`for ${decisive}, it decides the launch's time`, `其中 ${decisive}决定了这次启动的耗时`),
      ],
      [t("Called from", "调用位置"), shape.callers.flatMap((caller) => [lineLink(caller), " "])],
    ]),
  ];
}

/** @param {Stall} stall */
function stallDetails(stall) {
  return [
    element("h3", `${PIPES[stall.reason.pipe]} ${causeOf(stall)}`),
    quote(stall.reason),
    facts([
      [t("Stalled", "阻塞"), during(stall)],
      [t("Held up", "被阻塞的指令"), stall.instruction && instructionLink(stall.instruction)],
      [t("Ended by", "解除者"), stall.releasedBy && instructionLink(stall.releasedBy)],
    ]),
  ];
}

/** The instructions that stand out on this core, by kind. */
function matchTable() {
  const { core, launch } = state;
  const nameOfKind = remembered(
    (/** @type {import("./data.js").Shape} */ shape) =>
      `${kindOf(shape)} (${listed(PIPES[shape.pipe], lineName(shape))})`,
  );
  /** @type {Map<string, Instruction[]>} */
  const kinds = new Map();
  for (const one of highlight()?.matches ?? []) {
    if (one.core !== core || one.start > launch.lastMoment) continue;
    if (!kinds.has(nameOfKind(one.shape))) kinds.set(nameOfKind(one.shape), []);
    kinds.get(nameOfKind(one.shape))?.push(one);
  }
  if (kinds.size === 0) return [element("p.faint", t("No instruction in the timeline.", "时间线内没有相应的指令。"))];
  const rows = [...kinds].map(([name, all]) => [
    fill(instructionLink(all[0]), name),
    grouped(all.length),
    isWork(all[0].shape) && grouped(cyclesInFlight(core, all)),
  ]);
  return [
    table("figures", [t("Instructions", "指令"), t("count", "条数"), t("in flight", "执行周期")], rows),
    element(
      "p",
      button("link", () => selectMatch(1), t("Go to the next after the cursor", "跳到游标之后的下一条")),
    ),
  ];
}

/** @param {SourceLine} source */
function lineDetails(source) {
  const { launch, core } = state;
  const { cycles, isBusy, stalls } = figuresOfLine(core, source);
  /** @param {import("./language.js").Bilingual} text @param {string} figure */
  const share = (text, figure) => element("div", said(text), t(": ", "："), figure);
  const onPath = launch.isWhole && core.id === launch.data.slowest_core ? launch.data.path_lines : [];
  const isCaller = launch.data.shapes.some((shape) => !sameLine(shape, source) && comesFrom(shape, source));
  return [
    element("h3", place(source)),
    element("p", element("code", statementAt(source))),
    ...launch.findings
      .filter(({ at, other }) => sameLine(at, source) || (other && sameLine(other, source)))
      .map((finding) => findingChip(finding)),
    element("p.scope.faint", listed(scopeOf(launch, core), isCaller && t("with what it calls", "含它调用的代码"))),
    facts([
      [isBusy ? t("In flight", "执行") : t("Stalled", "阻塞"), cycles > 0 && element("b", counted(cycles, "cycle"))],
      [t("Stalls", "阻塞原因"), stalls.map((one) => share(one.reason.text, counted(one.cycles, "cycle")))],
      [
        t("Critical path", "关键路径"),
        onPath
          .filter((one) => sameLine(one, source))
          .map((one) => share(one.text, listed(counted(one.cycles, "cycle"), percent(one.cycles, launch.cycles)))),
      ],
    ]),
    ...matchTable(),
  ];
}

/** @param {Buffer} buffer */
function bufferDetails(buffer) {
  return [
    element("h3", swatch(bufferFill(buffer)), buffer.name),
    quote(buffer),
    element("p", listed(counted(buffer.bytes, "byte"), `UB ${hex(buffer.address)}`)),
    element("p.scope.faint", scopeOf(state.launch, state.core)),
    ...matchTable(),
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
  fill(byId("details-title"), details ? t("Selection", "所选内容") : t("Summary", "概要"));
  byId("to-summary").hidden = !details;
  fill(byId("details"), details ?? summary()).scrollTop = 0;
}

export function startDetails() {
  byId("to-summary").onclick = () => update({ selection: {} });
  watch(draw, ["selection", "core", "colouring"]);
}
