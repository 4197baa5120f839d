// Blue against orange carries the first distinctions; no meaning rests on red against green.
import { state } from "./state.js";

/** @import { Buffer, Instruction } from "./launch.js" */

/** All are light enough for dark text, in either theme. */
const FILLS = ["#6db1f2", "#f5b04c", "#c49bec", "#5fd0c5", "#f0e06a", "#f2a3c4", "#b4dcfa", "#cfa77e"];
const NO_FILL = "#b9c0cb";
export const TEXT_ON_FILL = "#10151c";
export const PIPE_FILLS = [NO_FILL, FILLS[0], FILLS[1], FILLS[2]];

/** Syncs differ by dash too. @type {Record<string, number[]>} */
export const DASHES = { user: [], queue: [6, 3], "auto-sync": [1.5, 2.5], library: [6, 2, 1.5, 2], drain: [6, 3] };

/** Grey while colours mean something else. @param {Buffer | undefined} buffer */
export const bufferFill = (buffer) =>
  buffer && state.colouring === "buffer" ? FILLS[buffer.index % FILLS.length] : NO_FILL;

/** @param {number} tile */
export const tileFill = (tile) => (tile < 0 ? NO_FILL : FILLS[tile % FILLS.length]);

/** @param {Instruction} instruction */
export function fillOf({ buffer, tile, shape }) {
  if (state.colouring === "pipe") return PIPE_FILLS[shape.pipe];
  return state.colouring === "tile" ? tileFill(tile) : bufferFill(buffer);
}

/** @type {Map<string, string>} */
const inks = new Map();

/** One of the colours in style/colours.css, for a canvas. @param {string} name */
export function ink(name) {
  const key = `${state.dark} ${name}`;
  if (!inks.has(key)) inks.set(key, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`));
  return inks.get(key) ?? "";
}
