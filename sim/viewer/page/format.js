// The names and number formats of the page, which follow the text report's.

export const SCALAR = 0;
export const MTE2 = 1;
export const VECTOR = 2;
export const MTE3 = 3;
export const PIPES = ["Scalar", "MTE2", "Vector", "MTE3"];
export const PIPE_JOBS = ["runs the code", "GM → UB", "computes", "UB → GM"];
/** As in the JSON report and in HardEvent names. */
export const PIPE_KEYS = ["S", "MTE2", "V", "MTE3"];
export const UB_BYTES = 196608;

const grouping = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** @param {number} number */
export const grouped = (number) => grouping.format(number);

/** At most seven characters. @param {number} number */
export const abridged = (number) =>
  number < 1e6 ? grouped(number) : `${(number / 1e6).toFixed(number < 1e9 ? 1 : 0)}M`;

/** @param {number} number @param {string} one @param {string} [many] */
export const counted = (number, one, many = `${one}s`) => `${grouped(number)} ${number === 1 ? one : many}`;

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

/** @param {string} path */
export const fileName = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {{file: string, line: number}} source */
export const place = ({ file, line }) => (line > 0 ? `${fileName(file)}:${line}` : "unknown line");
