// Instructions and their events in plain words.
import { fires, isWork } from "./data.js";
import { PIPES, SCALAR, VECTOR } from "./format.js";

/** @import { Shape } from "./data.js" */
/** @import { Instruction, Operand, Stall } from "./launch.js" */
/** @import { Happening } from "./moment.js" */

export const ORIGINS = {
  user: "written in the kernel",
  queue: "from TQue",
  "auto-sync": "inserted by auto-sync",
  library: "inside an API call",
  drain: "the kernel's end",
};

const SYNC_NAMES = { set: "SetFlag", wait: "WaitFlag", barrier: "Barrier", signal: "Signal", meet: "Wait for cores:" };

/** "DataCopy", "SetFlag MTE2_V id 0" @param {Shape} shape */
export function kindOf(shape) {
  if (shape.origin === "drain" && shape.role === "barrier") return "Wait for all pipes to end";
  if (shape.role !== "work" && shape.role !== "access") return `${SYNC_NAMES[shape.role]} ${shape.detail}`;
  return shape.estimated ? `${shape.api}: ${shape.mnemonic}` : shape.api || shape.mnemonic;
}

/** "DataCopy → xLocal", "DataCopy zLocal → GM" @param {Instruction} instruction */
export function nameOf({ shape, buffer, operands }) {
  if (!buffer) return kindOf(shape);
  if (operands.some((operand) => operand.writes && operand.inUb)) return `${kindOf(shape)} → ${buffer.name}`;
  return `${kindOf(shape)} ${buffer.name}${shape.pipe === SCALAR || shape.pipe === VECTOR ? "" : " → GM"}`;
}

/** "wait MTE2_V", "copy xLocal" @param {Instruction} instruction */
export function shortName({ shape, buffer }) {
  if (!isWork(shape)) return `${shape.role} ${shape.event}`;
  return shape.pipe !== VECTOR && buffer ? `copy ${buffer.name}` : kindOf(shape);
}

/** @param {Operand} operand */
export const operandText = ({ text, buffer }) => (buffer ? buffer.name + text.slice(text.lastIndexOf("[")) : text);

/** Without the name of its pipe: "waits for MTE2". @param {Stall} stall */
export function causeOf({ reason, instruction }) {
  if (reason.pipe === SCALAR && instruction?.shape.origin === "drain")
    return "has issued everything, and waits for the pipes to end";
  return reason.message.slice(reason.message.indexOf(" ") + 1) + (instruction?.blocked ? " for ever" : "");
}

/** @param {Happening} happening */
export function narrate({ instruction, what }) {
  const { shape, blocked } = instruction;
  const pipe = PIPES[shape.pipe];
  if (what === "issued") return `Scalar puts ${nameOf(instruction)} in ${pipe}'s queue.`;
  if (isWork(shape)) return `${pipe} ${what === "starts" ? "starts" : "finishes"} ${nameOf(instruction)}.`;
  if (fires(shape)) return shape.event ? `${pipe} raises flag ${shape.detail}.` : `${pipe} signals the other cores.`;
  if (shape.origin === "drain" && shape.role === "barrier") {
    return what === "starts" ? "Scalar has issued everything." : "All pipes have ended.";
  }
  if (blocked) return `${pipe} stops at ${nameOf(instruction)}, and nothing will let it go.`;
  if (shape.role === "wait") {
    return `${pipe} ${what === "starts" ? "stops to wait for" : "takes and lowers"} flag ${shape.detail}.`;
  }
  const awaited = shape.role === "meet" ? "the other cores" : "earlier work";
  return what === "starts" ? `${pipe} stops to wait for ${awaited}.` : `${pipe} need wait no more for ${awaited}.`;
}
