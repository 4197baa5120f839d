// Instructions and their events in plain words.
import { fires, isWork } from "./data.js";
import { coreName, grouped, PIPES, SCALAR, VECTOR } from "./format.js";
import { said, t } from "./language.js";

/** @import { Shape } from "./data.js" */
/** @import { Core, Instruction, Launch, Operand, Stall } from "./launch.js" */
/** @import { Happening } from "./moment.js" */

/** @param {Shape} shape */
export const originOf = ({ origin }) =>
  ({
    user: t("written in the kernel", "核函数里手写的同步"),
    queue: t("from TQue", "TQue 发出的同步"),
    "auto-sync": t("inserted by auto-sync", "编译器自动插入的同步"),
    library: t("inside an API call", "API 内部的同步"),
    drain: t("the kernel's end", "核函数结束时的同步"),
  })[origin];

/** What a figure covers: "core 6, cycles 2,000 to 5,000". @param {Launch} launch @param {Core} core */
export function scopeOf({ isWhole, range }, core) {
  const [from, to] = [grouped(range.from), grouped(range.to)];
  const cycles = isWhole ? t("whole launch", "整次启动") : t(`cycles ${from} to ${to}`, `周期 ${from} 至 ${to}`);
  return coreName(core) + t(", ", "，") + cycles;
}

/** @param {Shape} shape */
const isLastBarrier = ({ origin, role }) => origin === "drain" && role === "barrier";

const SYNC_NAMES = { set: "SetFlag", wait: "WaitFlag", barrier: "Barrier", signal: "Signal" };

/** "DataCopy", "SetFlag MTE2_V id 0" @param {Shape} shape */
export function kindOf(shape) {
  if (isLastBarrier(shape)) return t("Wait for all pipes to end", "等待所有流水结束");
  if (shape.role === "meet") return t("Wait for cores: ", "核间等待：") + said(shape.detail);
  if (shape.role !== "work" && shape.role !== "access") return `${SYNC_NAMES[shape.role]} ${said(shape.detail)}`;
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
  return shape.pipe !== VECTOR && buffer ? `${t("copy", "搬运")} ${buffer.name}` : kindOf(shape);
}

/** @param {Operand} operand */
export const operandText = ({ text, buffer }) => (buffer ? buffer.name + text.slice(text.lastIndexOf("[")) : text);

/** Without the name of its pipe: "waits for MTE2". @param {Stall} stall */
export function causeOf({ reason, instruction }) {
  const isBlocked = instruction?.blocked ? t(" for ever", "（永远等不到）") : "";
  if (reason.pipe === SCALAR && instruction?.shape.origin === "drain")
    return t("has issued everything, and waits for the pipes to end", "已发射全部指令，等待各流水结束") + isBlocked;
  return said(reason.text).slice(PIPES[reason.pipe].length + 1) + isBlocked;
}

/** For a narrow bar. @param {Stall} stall */
export const shortCause = ({ reason, instruction }) =>
  ({
    barrier: t("barrier", "屏障"),
    "queue-full": t("queue full", "队列已满"),
    "cross-core": t("other cores", "等其他核"),
    "cache-miss": t("cache miss", "未命中"),
  })[reason.cause] ??
  (instruction?.shape.event || t("waits", "等待"));

/** @param {Happening} happening */
export function narrate({ instruction, what }) {
  const { shape, blocked } = instruction;
  const [pipe, name, flag] = [PIPES[shape.pipe], nameOf(instruction), said(shape.detail)];
  /** @param {string} atStart @param {string} atEnd */
  const either = (atStart, atEnd) => (what === "starts" ? atStart : atEnd);
  if (what === "issued") return t(`Scalar puts ${name} in ${pipe}'s queue.`, `Scalar 把 ${name} 放入 ${pipe} 的队列。`);
  if (isWork(shape))
    return t(`${pipe} ${either("starts", "finishes")} ${name}.`, `${pipe} ${either("开始执行", "完成")} ${name}。`);
  if (fires(shape) && shape.event) return t(`${pipe} raises flag ${flag}.`, `${pipe} 将标志 ${flag} 置位。`);
  if (fires(shape)) return t(`${pipe} signals the other cores.`, `${pipe} 通知其他核。`);
  if (isLastBarrier(shape)) {
    return either(
      t("Scalar has issued everything.", "Scalar 已发射全部指令。"),
      t("All pipes have ended.", "所有流水都已结束。"),
    );
  }
  if (blocked)
    return t(`${pipe} stops at ${name}, and nothing will let it go.`, `${pipe} 停在 ${name}，永远等不到放行。`);
  if (shape.role === "wait") {
    return t(
      `${pipe} ${either("stops to wait for", "takes and lowers")} flag ${flag}.`,
      `${pipe} ${either("停下来等待", "等到并清除")}标志 ${flag}。`,
    );
  }
  const awaited = shape.role === "meet" ? t("the other cores", "其他核") : t("earlier work", "此前的指令");
  return t(
    `${pipe} ${either("stops to wait", "need wait no more")} for ${awaited}.`,
    `${pipe} ${either("停下来等待", "不必再等")}${awaited}。`,
  );
}
