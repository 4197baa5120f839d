// The names and number formats of the page, which follow the text report's.
import { run } from "./data.js";
import { t } from "./language.js";

/** @import { SourceLine } from "./data.js" */

export const SCALAR = 0;
export const MTE2 = 1;
export const VECTOR = 2;
export const MTE3 = 3;
export const PIPES = ["Scalar", "MTE2", "Vector", "MTE3"];
export const pipeJobs = () => [t("runs the code", "执行代码"), "GM → UB", t("computes", "矢量计算"), "UB → GM"];
/** As in the JSON report and in HardEvent names. */
export const PIPE_KEYS = ["S", "MTE2", "V", "MTE3"];
export const UB_BYTES = 196608;

const grouping = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** @param {number} number */
export const grouped = (number) => grouping.format(number);

/** At most seven characters. @param {number} number */
export const abridged = (number) =>
  number < 1e6 ? grouped(number) : `${(number / 1e6).toFixed(number < 1e9 ? 1 : 0)}M`;

/** Each noun's plural, and its Chinese with the measure word. */
const NOUNS = {
  cycle: ["cycles", "个周期"],
  byte: ["bytes", "字节"],
  block: ["blocks", "个 block"],
  core: ["cores", "个核"],
  launch: ["launches", "次启动"],
};

/** @param {number} number @param {keyof typeof NOUNS} noun */
export const counted = (number, noun) =>
  `${grouped(number)} ${t(number === 1 ? noun : NOUNS[noun][0], NOUNS[noun][1])}`;

/** @param {{id: number}} core */
export const coreName = ({ id }) => t(`core ${id}`, `核 ${id}`);

/** @param {number} number */
export const launchNumber = (number) => t(`launch ${number}`, `第 ${number} 次启动`);

/** Where the timeline starts late, tiles can only be counted from there.
 * @param {number} tile @param {{from: number}} range */
export const tileName = (tile, { from }) => t("tile ", "分块 ") + (from > 0 ? `+${tile}` : tile);

/** @param {number} part @param {number} whole */
export function percent(part, whole) {
  if (part === 0 || whole === 0) return "0%";
  const share = (100 * part) / whole;
  if (share <= 0.5) return "<1%";
  return share >= 99.5 && part < whole ? ">99%" : `${Math.round(share)}%`;
}

/** @param {number} microseconds */
export function duration(microseconds) {
  if (microseconds >= 1e6) return `${(microseconds / 1e6).toFixed(3)} s`;
  if (microseconds >= 1e3) return `${(microseconds / 1e3).toFixed(3)} ms`;
  if (microseconds < 0.1) return `${(microseconds * 1e3).toFixed(1)} ns`;
  return `${microseconds.toFixed(microseconds < 100 ? 2 : 1)} µs`;
}

/** @param {number} address */
export const hex = (address) => `0x${address.toString(16)}`;

/** With only as many folders as tell it from the run's other files. @param {string} path */
export function fileName(path) {
  const parts = path.split("/");
  const others = run.sources.filter(({ file }) => file !== path);
  const endings = parts.map((_, index) => parts.slice(-1 - index).join("/"));
  return endings.find((ending) => !others.some(({ file }) => `/${file}`.endsWith(`/${ending}`))) ?? path;
}

/** "add.asc:28" @param {SourceLine} source */
export const place = ({ file, line }) => (line > 0 ? `${fileName(file)}:${line}` : t("unknown line", "未知的行"));

/** "line 28", or with its file where there are several. @param {SourceLine} source */
export const lineName = (source) =>
  run.sources.length > 1 || source.line === 0 ? place(source) : t(`line ${source.line}`, `第 ${source.line} 行`);
