// A kernel does not say what its tiles are, so they are found by following the data:
// the n-th copy from a GM array starts tile n, and an instruction belongs to the latest tile that it reads.
import { MTE2 } from "./format.js";

/** @import { Core, Operand } from "./launch.js" */

/** @param {Core} core */
export function numberTiles(core) {
  /** By GM allocation. @type {Map<number, number>} */
  const copies = new Map();
  /** By the UB address at which it was written. @type {Map<number, number>} */
  const atAddress = new Map();
  /** @type {Map<number, number>} */
  const inBuffer = new Map();
  /** @param {Operand} operand */
  const tileIn = (operand) => atAddress.get(operand.from) ?? inBuffer.get(operand.owner) ?? -1;

  for (const instruction of core.instructions) {
    for (const operand of instruction.operands) {
      if (operand.writes) continue;
      if (operand.inUb) {
        instruction.tile = Math.max(instruction.tile, tileIn(operand));
      } else if (instruction.shape.pipe === MTE2) {
        instruction.tile = copies.get(operand.owner) ?? 0;
        copies.set(operand.owner, instruction.tile + 1);
      }
    }
    for (const operand of instruction.operands) {
      if (!operand.writes || !operand.inUb) continue;
      atAddress.set(operand.from, instruction.tile);
      inBuffer.set(operand.owner, instruction.tile);
    }
  }
}
