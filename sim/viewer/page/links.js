// Text in the panels that selects what it names.
import { selectInstruction, selectLine } from "./actions.js";
import { t } from "./language.js";
import { statementAt } from "./data.js";
import { button, titled } from "./dom.js";
import { coreName, lineName, PIPES, place } from "./format.js";
import { state } from "./state.js";
import { nameOf } from "./wording.js";

/** @param {import("./data.js").SourceLine} source @param {string} [text] */
export const lineLink = (source, text = place(source)) =>
  titled(
    button("link", () => selectLine(source), text),
    `${place(source)}  ${statementAt(source)}`,
  );

/** @param {import("./launch.js").Instruction} instruction */
export function instructionLink(instruction) {
  const { core, shape } = instruction;
  const where = [core !== state.core && coreName(core), PIPES[shape.pipe], lineName(shape)].filter(Boolean);
  return button("link", () => selectInstruction(instruction), `${nameOf(instruction)} (${where.join(t(", ", "，"))})`);
}
