// What page_data.cpp writes into the page: the JSON report of docs/reports.md, and each launch's timeline.

/** @typedef {{file: string, line: number}} SourceLine */
/** @typedef {SourceLine & {core: number, block: number, pipe: string, label?: string}} FindingPlace */

/**
 * @typedef {object} FindingData
 * @property {string} code
 * @property {"error" | "warning" | "advice"} severity
 * @property {number} count
 * @property {string} message
 * @property {FindingPlace} at
 * @property {FindingPlace} [other]
 * @property {SourceLine} [follows] the line of the finding whose fix mends this one too
 * @property {number} [cycles]
 * @property {string[]} [notes]
 * @property {string} [help]
 * @property {string[]} [suggested_lines]
 */

/**
 * What the instructions from one call have in common.
 * @typedef {object} Shape
 * @property {string} file
 * @property {number} line
 * @property {SourceLine[]} callers
 * @property {string} api
 * @property {boolean} estimated
 * @property {number} pipe
 * @property {"user" | "queue" | "library" | "auto-sync" | "drain"} origin
 * @property {"work" | "access" | "set" | "wait" | "barrier" | "signal" | "meet"} role
 * @property {string} mnemonic
 * @property {string} event
 * @property {string} detail
 */

/** @typedef {{instructions: number, busy: number, idle: number}} PipeTotals */
/** @typedef {{id: number, cycles: number, ub_bytes: number, pipes: Record<string, PipeTotals>}} CoreTotals */
/** @typedef {SourceLine & {pipe: number, cause: string, message: string}} StallReason */
/** @typedef {SourceLine & {cycles: number, message: string}} RankedLine */
/** @typedef {SourceLine & {name: string, address: number, bytes: number, queued: boolean}} BufferData */

/**
 * The long lists are rows of numbers, which launch.js unpacks.
 * @typedef {object} LaunchData
 * @property {number} number
 * @property {string} kernel
 * @property {number} block_dim
 * @property {number} task_us
 * @property {boolean} completed
 * @property {string[]} [estimated_apis]
 * @property {{bound: string, message: string, limits: Record<string, number>}} [verdict]
 * @property {CoreTotals[]} cores
 * @property {number} slowest_core
 * @property {RankedLine[]} stalls
 * @property {RankedLine[]} critical_path
 * @property {FindingData[]} findings
 * @property {{at: number, other?: number}[]} marks for each finding, the ids of its instructions
 * @property {SourceLine} entry
 * @property {string[][]} activity by core and pipe, a digit for how busy it was in each equal part of the launch
 * @property {number} from the cycles that the lists below cover
 * @property {number} to
 * @property {Shape[]} shapes
 * @property {BufferData[]} ub
 * @property {number[][]} instructions
 * @property {[string, string, number, number, number, number, number, number][]} operands
 * @property {StallReason[]} reasons
 * @property {number[][]} stall_spans
 * @property {number[][]} blocks
 * @property {number[][]} buffer_events
 * @property {number[][]} path
 */

/**
 * @typedef {object} RunData
 * @property {string} conditions
 * @property {number} clock_mhz
 * @property {number | null} program_exit
 * @property {string} [outputs] what a launch file says of them
 * @property {string[]} notes
 * @property {number} launch_count
 * @property {number} total_us
 * @property {{kernel: string, block_dim: number, launches: number, total_us: number}[]} kernels
 * @property {(FindingData & {launch: number})[]} run_findings
 * @property {LaunchData[]} launches
 * @property {{file: string, lines: string[]}[]} sources
 */

/** @type {RunData} */
export const run = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @param {string} file */
export const linesOf = (file) => run.sources.find((source) => source.file === file)?.lines ?? [];

/** @param {SourceLine} source */
export const statementAt = ({ file, line }) => (linesOf(file)[line - 1] ?? "").trim();

/** @param {SourceLine} a @param {SourceLine} b */
export const sameLine = (a, b) => a.line === b.line && a.file === b.file;

/** Whether the call stands on that line, or was reached through it. @param {Shape} shape @param {SourceLine} source */
export const comesFrom = (shape, source) => sameLine(shape, source) || shape.callers.some((c) => sameLine(c, source));

/** @param {Shape} shape */
export const isWork = (shape) => shape.role === "work" || shape.role === "access";

/** Whether it tells another pipe or core that its own earlier work has ended. @param {Shape} shape */
export const fires = (shape) => shape.role === "set" || shape.role === "signal";
