// The instructions that stand out: those that the search finds, or those of the selected line or buffer.
import { selectInstruction } from "./actions.js";
import { comesFrom, statementAt } from "./data.js";
import { PIPES, place } from "./format.js";
import { filteredLanes, lanesOf } from "./lanes.js";
import { remembered } from "./launch.js";
import { state } from "./state.js";
import { kindOf, operandText } from "./wording.js";

/** @import { Shape } from "./data.js" */
/** @import { Core, Instruction, Operand } from "./launch.js" */

/** @param {Shape} shape */
const shapeWords = (shape) =>
  [kindOf(shape), shape.mnemonic, shape.api, PIPES[shape.pipe], shape.origin, place(shape), statementAt(shape)]
    .join(" ")
    .toLowerCase();

/** @param {string} word @returns {(instruction: Instruction) => boolean} */
function wordTest(word) {
  const inShape = remembered((/** @type {Shape} */ shape) => shapeWords(shape).includes(word));
  /** @param {Operand} operand */
  const inOperand = (operand) => operandText(operand).toLowerCase().includes(word);
  return ({ shape, operands }) => inShape(shape) || operands.some(inOperand);
}

/** @returns {((instruction: Instruction) => boolean) | undefined} */
function currentTest() {
  const { line, buffer } = state.selection;
  if (line) {
    const onLine = remembered((/** @type {Shape} */ shape) => comesFrom(shape, line));
    return ({ shape }) => onLine(shape);
  }
  if (buffer) return ({ operands }) => operands.some((operand) => operand.buffer === buffer);
  const tests = state.query.toLowerCase().split(/\s+/).filter(Boolean).map(wordTest);
  return tests.length > 0 ? (instruction) => tests.every((test) => test(instruction)) : undefined;
}

function build() {
  const test = currentTest();
  if (!test) return undefined;
  const matches = state.launch.cores.flatMap(({ instructions }) => instructions.filter(test));
  const matching = new Set(matches);
  const lanes = remembered((/** @type {Core} */ core) => filteredLanes(lanesOf(core), (one) => matching.has(one)));
  return { matches, lanes };
}

/** @type {{inputs: unknown[], value: ReturnType<typeof build>}} */
let last = { inputs: [], value: undefined };

/** Undefined where nothing stands out. `matches` are by core, then in program order. */
export function highlight() {
  const inputs = [state.launch, state.selection.line, state.selection.buffer, state.query, state.language];
  if (inputs.some((input, index) => input !== last.inputs[index])) last = { inputs, value: build() };
  return last.value;
}

/** @param {number} direction */
export function selectMatch(direction) {
  const matches = highlight()?.matches ?? [];
  if (matches.length === 0) return;
  const at = state.selection.instruction ? matches.indexOf(state.selection.instruction) : -1;
  const fresh = Math.max(
    0,
    matches.findIndex(({ core, end }) => core === state.core && end >= state.cursor),
  );
  selectInstruction(matches[at < 0 ? fresh : (at + direction + matches.length) % matches.length]);
}
