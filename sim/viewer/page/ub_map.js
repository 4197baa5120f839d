// Where each buffer lies in UB, and who reads or writes it at the cursor.
import { bufferFill } from "./colours.js";
import { button, byId, element, fill, styled, titled } from "./dom.js";
import { counted, grouped, hex, percent, PIPES, UB_BYTES } from "./format.js";
import { t } from "./language.js";
import { pipesAt } from "./moment.js";
import { state, update, watch } from "./state.js";
import { firstIndex } from "./track.js";

/** @import { Buffer, Operand } from "./launch.js" */

/** @typedef {{pipe: number, operand: Operand}} Use */

/** By isa::BufferChange: the last call that Scalar made on a queue's buffer. */
const queueStates = () =>
  t(["free", "", "allocated", "enqueued", "dequeued", "free"], ["空闲", "", "已分配", "已入队", "已出队", "空闲"]);
const RETIRED = 1;
const MOST_ROWS = 64;

/** @param {Buffer} buffer */
function lastChange(buffer) {
  const changes = state.core.buffers.get(buffer) ?? [];
  return changes[firstIndex(changes.length, (i) => changes[i].time > state.cursor) - 1]?.change ?? RETIRED;
}

/** @param {{from: number, to: number}} a @param {{from: number, to: number}} b */
const overlap = (a, b) => a.from < b.to && b.from < a.to;

/** Strides may interleave operands, so only those without gaps are sure to meet. @param {Use} a @param {Use} b */
const clash = (a, b) =>
  a.pipe !== b.pipe &&
  a.operand.writes &&
  overlap(a.operand, b.operand) &&
  [a, b].every(({ operand }) => operand.bytes === operand.to - operand.from);

/** @param {Buffer} buffer @param {Use[]} uses @param {number} extent the bytes across the map */
function row(buffer, uses, extent) {
  /** @param {string} classes @param {number} from @param {number} to */
  const box = (classes, from, to) =>
    styled(element(classes), { left: `${(100 * from) / extent}%`, width: `${(100 * (to - from)) / extent}%` });
  const whole = styled(box("i", buffer.address, buffer.address + buffer.bytes), { background: bufferFill(buffer) });
  const parts = uses.map(({ operand }) => box(operand.writes ? "i.written" : "i.read", operand.from, operand.to));
  const users = new Set(
    uses.map(({ pipe, operand }) => `${PIPES[pipe]} ${operand.writes ? t("writes", "写") : t("reads", "读")}`),
  );
  const racing = uses.some((a) => uses.some((b) => clash(a, b)));
  const change = lastChange(buffer);
  const classes = `buffer${change === RETIRED && uses.length === 0 ? ".absent" : ""}`;
  const made = button(
    state.selection.buffer === buffer ? `${classes}.on` : classes,
    () => update({ selection: { buffer } }),
    element("code", buffer.name),
    element("span.extent", whole, parts),
    element(racing ? "b.error" : "span", `${racing ? t("race: ", "竞争：") : ""}${[...users].join(", ")}`),
    buffer.queued && element("span.faint", queueStates()[change]),
  );
  return titled(made, `${buffer.name}: ${counted(buffer.bytes, "byte")}, UB ${hex(buffer.address)}`);
}

function draw() {
  const { core, cursor } = state;
  const uses = pipesAt(core, cursor).flatMap(({ running }, pipe) =>
    running.flatMap(({ operands }) => operands.filter(({ inUb }) => inUb).map((operand) => ({ pipe, operand }))),
  );
  /** @param {Buffer} buffer */
  const usesOf = (buffer) =>
    uses.filter(({ operand }) => overlap(operand, { from: buffer.address, to: buffer.address + buffer.bytes }));
  const all = [...core.buffers.keys()].sort((a, b) => a.address - b.address);
  const shown = all.length > MOST_ROWS ? all.filter((buffer) => usesOf(buffer).length > 0).slice(0, MOST_ROWS) : all;
  const used = core.totals.ub_bytes;
  const extent = all.reduce((most, { address, bytes }) => Math.max(most, address + bytes), Math.max(used, 1));
  byId("ub-queues").hidden = !shown.some(({ queued }) => queued);
  fill(byId("ub-use"), `${grouped(used)} ${t("of", "/")} ${counted(UB_BYTES, "byte")} (${percent(used, UB_BYTES)})`);
  const more = grouped(all.length - shown.length);
  fill(
    byId("ub"),
    shown.map((buffer) => row(buffer, usesOf(buffer), extent)),
    shown.length < all.length &&
      element("p.faint", t(`${more} more are not in use now.`, `另有 ${more} 个此刻未被使用。`)),
  );
}

export const startUbMap = () => watch(draw, ["cursor", "core", "selection", "colouring"]);
