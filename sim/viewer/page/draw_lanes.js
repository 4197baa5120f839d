// Draws one core's work, stalls and syncs.
import { fillOf, ink, TEXT_ON_FILL } from "./colours.js";
import { fires } from "./data.js";
import { SCALAR, tileName } from "./format.js";
import { t } from "./language.js";
import { GUTTER } from "./layout.js";
import { state } from "./state.js";
import { causeOf, kindOf, nameOf, shortCause } from "./wording.js";

/** @import { Lanes } from "./lanes.js" */
/** @import { Core, Instruction, Stall } from "./launch.js" */
/** @import { Band, Layout } from "./layout.js" */
/** @import { Track } from "./track.js" */

const LEAST_TEXT_HEIGHT = 11;
const LEAST_TEXT_WIDTH = 22;
/** Syncs that stand closer than this many pixels on average would hide the stalls. */
const LEAST_SYNC_PITCH = 5;

/** @type {Map<string, CanvasPattern | null>} */
const hatches = new Map();

/** @param {CanvasRenderingContext2D} context */
function hatch(context) {
  const colour = ink("hatch");
  if (!hatches.has(colour)) {
    const size = 6;
    const tile = new OffscreenCanvas(size, size);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (tile.getContext("2d"));
    pen.fillStyle = ink("stall");
    pen.fillRect(0, 0, size, size);
    pen.fillStyle = colour;
    for (let i = 0; i < size; ++i) pen.fillRect(i, size - 1 - i, 1, 1);
    hatches.set(colour, context.createPattern(tile, "repeat"));
  }
  return hatches.get(colour) ?? colour;
}

/** @param {Instruction} instruction */
function labelsOf(instruction) {
  const { buffer, shape, tile, core } = instruction;
  const [long, short] = [nameOf(instruction), kindOf(shape)];
  if (state.colouring === "tile" && tile >= 0) {
    const name = tileName(tile, core.range);
    return [`${name}: ${long}`, name, name.slice(name.indexOf(" ") + 1)];
  }
  return buffer && shape.pipe !== SCALAR && /Copy/.test(short) ? [long, buffer.name] : [long, short];
}

/** @param {Stall} stall */
function stallLabels(stall) {
  const cause = causeOf(stall);
  const flag = stall.reason.cause === "wait-flag" ? stall.instruction?.shape.detail.en : "";
  return [flag ? t(`${cause}: flag ${flag}`, `${cause}：标志 ${flag}`) : cause, cause, shortCause(stall)];
}

export class LanePainter {
  /** @param {CanvasRenderingContext2D} context @param {Layout} layout @param {number} opacity */
  constructor(context, layout, opacity) {
    this.context = context;
    this.layout = layout;
    this.opacity = opacity;
  }

  /** @param {Core} core @param {Lanes} lanes */
  draw(core, lanes) {
    const { context, layout } = this;
    const scalar = layout.workBand(core, SCALAR, 0);
    this.#spans(lanes.scalarBusy, scalar, () => ink("scalar"));
    lanes.pipes.forEach(({ rows, stalls, syncs }, pipe) => {
      const band = layout.syncBand(core, pipe);
      if (!layout.compact) this.#spans(stalls, band, () => hatch(context), stallLabels, ink("text"));
      rows.forEach((row, index) => this.#spans(row, layout.workBand(core, pipe, index), fillOf, labelsOf));
      if (!layout.compact) this.#syncs(syncs, band);
    });
    if (!layout.compact) this.#spans(lanes.issues, { y: scalar.y, height: scalar.height / 3 }, () => ink("text"));
    context.globalAlpha = 1;
  }

  /**
   * Where many spans share a column of pixels, it is as strong as they fill it.
   * @template Item @param {Track<Item>} track @param {Band} band @param {(item: Item) => string | CanvasPattern} fill
   * @param {(item: Item) => string[]} [labels] the first that fits is written
   */
  #spans(track, band, fill, labels, textColour = TEXT_ON_FILL) {
    const { context, layout } = this;
    const y = Math.round(band.y);
    const height = Math.max(1, Math.round(band.y + band.height) - y - (band.height > 6 ? 1 : 0));
    /** Neighbouring columns that look alike, which are cheaper to draw as one. */
    let run = { left: 0, right: 0, alpha: 0, style: /** @type {string | CanvasPattern} */ ("") };
    const drawRun = () => {
      context.globalAlpha = run.alpha;
      context.fillStyle = run.style;
      context.fillRect(run.left, y, run.right - run.left, height);
    };
    track.visit(layout.from, layout.to, layout.cyclesPerPixel, (item, from, to, density) => {
      const left = Math.max(Math.round(layout.x(from)), GUTTER - 1);
      const width = Math.min(Math.round(layout.x(to)), layout.width + 1) - left;
      const right = left + (width > 4 ? width - 1 : Math.max(width, 2));
      const alpha = this.opacity * Math.min(1, 0.3 + density);
      const style = fill(item);
      if (left === run.right && style === run.style && Math.abs(alpha - run.alpha) < 0.12 * this.opacity) {
        run.right = right;
      } else {
        drawRun();
        run = { left, right, alpha, style };
      }
      if (!labels || width < LEAST_TEXT_WIDTH || height < LEAST_TEXT_HEIGHT) return;
      drawRun();
      run.left = run.right;
      const text = labels(item).find((label) => context.measureText(label).width < width - 7);
      context.fillStyle = textColour;
      if (text) context.fillText(text, left + 4, y + height / 2 + 0.5);
    });
    drawRun();
  }

  /** A set is a flag on a pole; a wait or barrier is a bar where it ends.
   * @param {Track<Instruction>} track @param {Band} band */
  #syncs(track, { y, height }) {
    const { context, layout } = this;
    if (track.count(layout.from, layout.to) * LEAST_SYNC_PITCH > layout.width) return;
    context.globalAlpha = this.opacity;
    track.visit(layout.from, layout.to, 0, ({ shape }, time) => {
      const x = Math.round(layout.x(time));
      context.fillStyle = ink(shape.origin);
      if (!fires(shape)) return context.fillRect(x - 1, y, shape.role === "barrier" ? 2.5 : 1.5, height - 1);
      // It stands high, clear of a stall's text.
      context.fillRect(x - 1, y - 4, 1.5, 9);
      context.beginPath();
      context.moveTo(x, y - 4);
      context.lineTo(x + 8, y - 1);
      context.lineTo(x, y + 2);
      context.fill();
    });
  }
}
