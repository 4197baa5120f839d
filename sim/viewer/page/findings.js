// The findings of the whole run, whatever the timeline holds, and the way to each.
import { openLaunch, selectFinding } from "./actions.js";
import { run, toneOf } from "./data.js";
import { button, element, titled } from "./dom.js";
import { launchNumber, lineName } from "./format.js";
import { t } from "./language.js";
import { state } from "./state.js";

/** @import { FindingData } from "./data.js" */
/** @import { Finding } from "./launch.js" */

const TONES = ["error", "warning", "advice", "accepted"];

/** @param {FindingData} finding */
const identity = ({ code, allowed, at, other }) =>
  JSON.stringify([code, allowed, at.file, at.line, at.callers, other?.file, other?.line]);

/** The shown launch's own occurrence, if it has one. @param {Finding} finding */
const occurrenceOf = (finding) =>
  finding.launch === 0 ? undefined : state.launch.findings.find((own) => identity(own) === identity(finding));

/** The gravest first. @returns {Finding[]} */
export const allFindings = () =>
  run.run_findings
    .filter(({ follows }) => !follows)
    .map((finding) => occurrenceOf(finding) ?? finding)
    .sort((a, b) => TONES.indexOf(toneOf(a)) - TONES.indexOf(toneOf(b)));

/** @param {Finding} finding */
export function goToFinding(finding) {
  const data = run.launches.find(({ number }) => number === finding.launch);
  if (data && data !== state.launch.data) openLaunch(data);
  selectFinding(occurrenceOf(finding) ?? finding);
}

/** "lines 8 and 9, launch 230" @param {Finding} finding */
export function whereabouts({ at, other, launch }) {
  const sides = (other ? [other, at] : [at]).filter(({ line }) => line > 0);
  if (sides[0]?.file === at.file) sides.sort((a, b) => a.line - b.line);
  const lines = [...new Set(sides.map(lineName))]
    .join(t(" and ", "、"))
    .replace(/^line (\d+) and line/, "lines $1 and");
  const when = launch === 0 ? t("on the host", "Host 侧") : run.launch_count > 1 && launchNumber(launch);
  return [lines, when].filter(Boolean).join(t(", ", "，"));
}

/** @param {Finding} finding */
export const findingName = (finding) => finding.code + (finding.allowed ? t(" (accepted)", "（已接受）") : "");

/** @param {Finding} finding @param {string} [text] */
export function findingChip(finding, text) {
  const classes = `chip.${toneOf(finding)}${state.selection.finding === finding ? ".on" : ""}`;
  const chip = button(classes, () => goToFinding(finding), element("b", findingName(finding)), text && ` ${text}`);
  return titled(chip, finding.message);
}
