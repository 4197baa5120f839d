// What page_data.cpp writes into the page: the JSON report of docs/reports.md, and each launch's timeline.

/** @import { Bilingual } from "./language.js" */

/** @typedef {{file: string, line: number}} SourceLine */
/** @typedef {SourceLine & {core: number, label?: string, callers?: SourceLine[]}} FindingPlace */

/**
 * @typedef {object} FindingData
 * @property {string} code
 * @property {"error" | "warning" | "advice"} severity
 * @property {boolean} [allowed] accepted by --allow or --baseline
 * @property {number} count
 * @property {string} message
 * @property {FindingPlace} at
 * @property {FindingPlace} [other]
 * @property {SourceLine} [follows] the line of the finding whose fix mends this one too
 * @property {number} [saves_us] for advice
 * @property {boolean} [tried] else `saves_us` is a bound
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
 * @property {Bilingual} detail
 */

/** @typedef {{instructions: number, busy: number, idle: number}} PipeTotals */
/**
 * @typedef {object} CoreTotals
 * @property {number} id
 * @property {number} blocks
 * @property {number} cycles
 * @property {number} [cut_at] when its Scalar was stopped
 * @property {number} ub_bytes
 * @property {Record<string, PipeTotals>} pipes
 */

/** @typedef {SourceLine & {callers: SourceLine[], pipe: number, cause: string, mendable: boolean, text: Bilingual}}
 *   StallReason */
/** @typedef {SourceLine & {cycles: number, text: Bilingual}} RankedLine */
/** @typedef {SourceLine & {name: string, address: number, bytes: number, queued: boolean}} BufferData */

/**
 * The long lists are rows of numbers, which launch.js unpacks.
 * @typedef {object} LaunchData
 * @property {number} number
 * @property {string} kernel
 * @property {number} block_dim
 * @property {number} task_us
 * @property {boolean} completed
 * @property {{kind: string, typical_error: number}} [accuracy]
 * @property {Bilingual} [accuracy_text]
 * @property {string[]} [estimated_apis]
 * @property {{limits: Record<string, number>}} [verdict]
 * @property {Bilingual} [verdict_text]
 * @property {CoreTotals[]} cores
 * @property {number} slowest_core
 * @property {RankedLine[]} path_lines the critical path by line, longest first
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
 * @property {number[][]} longest_stalls of each core, in the whole launch
 * @property {number[][]} blocks
 * @property {number[][]} buffer_events
 * @property {number[][]} path
 */

/**
 * @typedef {object} RunData
 * @property {Bilingual} conditions
 * @property {number} clock_mhz
 * @property {number | null} program_exit
 * @property {string} [outputs] what a launch file says of them
 * @property {Bilingual[]} notes
 * @property {number} launch_count
 * @property {number} total_us
 * @property {{kernel: string, block_dim: number, launches: number, total_us: number}[]} kernels
 * @property {(FindingData & {launch: number})[]} run_findings launch 0 is the host
 * @property {Record<string, Bilingual>} explanations by code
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

/** Its class in the style sheet. @param {FindingData} finding */
export const toneOf = ({ allowed, severity }) => (allowed ? "accepted" : severity);

/** @param {FindingData} finding */
export const isError = (finding) => toneOf(finding) === "error";

/** @param {Shape} shape */
export const isWork = (shape) => shape.role === "work" || shape.role === "access";

/** Whether it tells another pipe or core that its own earlier work has ended. @param {Shape} shape */
export const fires = (shape) => shape.role === "set" || shape.role === "signal";
