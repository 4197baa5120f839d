// All that is known about a finding.
import { run, toneOf } from "./data.js";
import { element, fill } from "./dom.js";
import { findingName } from "./findings.js";
import { grouped } from "./format.js";
import { said, t } from "./language.js";
import { instructionLink, lineLink } from "./links.js";
import { state } from "./state.js";

/** @import { FindingPlace } from "./data.js" */
/** @import { Finding, Instruction } from "./launch.js" */

const SEVERITIES = { error: "错误", warning: "警告", advice: "建议" };

/** @param {Instruction} instruction */
function timeLink(instruction) {
  const [start, end] = [grouped(instruction.start), grouped(instruction.end)];
  const text = instruction.blocked
    ? t(`from cycle ${start}`, `自周期 ${start} 起`)
    : t(`from cycle ${start} to ${end}`, `周期 ${start} 至 ${end}`);
  return fill(instructionLink(instruction), text);
}

/** @param {FindingPlace | undefined} side @param {Instruction | undefined} instruction */
const sideRow = (side, instruction) =>
  side &&
  side.line > 0 &&
  element("p.side", lineLink(side), ` ${side.label ?? ""} `, instruction && timeLink(instruction));

/** What `aivsim explain` says. @param {Finding} finding */
function meaning({ code }) {
  const [gist, ...paragraphs] = said(run.explanations[code])
    .replace(/(?<=\P{ASCII})\n(?=\P{ASCII})/gu, "")
    .split("\n\n");
  const example = element(
    "p.faint",
    t("For an example, run ", "查看示例："),
    element("code", `aivsim explain ${code}`),
  );
  return element("details", element("summary", gist), ...paragraphs.map((text) => element("p", text)), example);
}

/** @param {Finding} finding */
function missingNote({ launch, at, second, isMarked }) {
  if (launch === 0 || (launch === state.launch.data.number && (second || !isMarked))) return undefined;
  const option = element("code", `--window launch=${launch},core=${at.core}`);
  return element(
    "p.faint",
    t("It is outside the timeline. Run again with ", "它不在时间线内。请重新运行并加上 "),
    option,
  );
}

/** @param {Finding} finding */
export function findingDetails(finding) {
  const { first, second, count, severity, saves_us, tried } = finding;
  const lucky =
    first && second && first.core === second.core && /after/.test(finding.code) && first.end <= second.start;
  const saved = saves_us !== undefined && `${saves_us.toFixed(2)} µs`;
  const remarks = [
    lucky && t("They ran in order this time, but only by luck of timing.", "这一次顺序没有出错，但只是时序上的巧合。"),
    saved && tried && t(`Tried in a replay: this saves ${saved}.`, `已通过重放验证：可节省 ${saved}。`),
    saved && !tried && t(`A bound: this saves at most ${saved}.`, `这是上限：最多可节省 ${saved}。`),
    count > 1 && t(`Seen ${grouped(count)} times; this is the first.`, `共出现 ${grouped(count)} 次，这是第一次。`),
  ];
  return [
    element(`h3.${toneOf(finding)}`, t(`${severity}: `, `${SEVERITIES[severity]}：`), findingName(finding)),
    meaning(finding),
    element("p.lines", element("b", finding.message)),
    sideRow(finding.other, first),
    sideRow(finding.at, second),
    missingNote(finding),
    finding.help && element("p.lines", element("b", t("Help: ", "修改方法：")), finding.help),
    finding.suggested_lines && element("pre", finding.suggested_lines.join("\n")),
    ...(finding.notes ?? []).map((note) => element(note.includes("\n") ? "pre" : "p.faint", note)),
    ...remarks.map((remark) => remark && element("p.faint", remark)),
  ];
}
