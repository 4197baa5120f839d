// The timeline's canvas, and what the mouse does on it.
import {
  clamp,
  measure,
  pan,
  selectFinding,
  selectInstruction,
  selectStall,
  setCursor,
  setView,
  zoom,
} from "./actions.js";
import { fires, statementAt } from "./data.js";
import { byId, element, fill, freshContext, onDrag, styled } from "./dom.js";
import { badgeOf } from "./draw_links.js";
import { drawTimeline } from "./draw_timeline.js";
import { counted, PIPES, place } from "./format.js";
import { AXIS, GUTTER, Layout } from "./layout.js";
import { state, update, watch } from "./state.js";
import { causeOf, nameOf } from "./wording.js";

const scroller = byId("timeline");
const canvas = /** @type {HTMLCanvasElement} */ (byId("lanes"));
const tooltip = byId("tooltip");

/** Where the mouse is, while it is over the lanes. @type {number | undefined} */
let pointerX;

export const currentLayout = () => new Layout(scroller.clientWidth, scroller.clientHeight, scroller.scrollTop);

/** The cycle under the mouse, around which the keys zoom. */
export const pointedTime = () => (pointerX === undefined ? undefined : currentLayout().time(pointerX));

function draw() {
  const layout = currentLayout();
  styled(byId("timeline-height"), { height: `${Math.max(0, layout.fullHeight - layout.height)}px` });
  byId("crowded").hidden = !drawTimeline(freshContext(canvas, layout.width, layout.height), layout);
}

function scrollToCore() {
  draw();
  const layout = currentLayout();
  const top = layout.top(state.core);
  if (!layout.cores.includes(state.core)) return;
  if (top < AXIS || top + layout.coreHeight > layout.height) scroller.scrollTop += top - AXIS;
}

/** @param {Layout} layout @param {MouseEvent} event */
function findingAt(layout, { offsetX, offsetY }) {
  return state.launch.findings.find(({ first, second }) =>
    [first, second].some((side) => {
      const [x, y] = side ? badgeOf(layout, side) : [NaN, NaN];
      return Math.hypot(x - 7 - offsetX, y - offsetY) < 8;
    }),
  );
}

/** @param {PointerEvent} event */
function click(event) {
  const layout = currentLayout();
  const time = layout.time(event.offsetX);
  const finding = findingAt(layout, event);
  const { core, instruction, stall } = layout.pick(event.offsetX, event.offsetY);
  if (finding) return selectFinding(finding);
  if (instruction) return selectInstruction(instruction, time);
  if (stall) return selectStall(stall, time);
  update({ core: core ?? state.core, selection: {}, ruler: undefined });
  if (event.offsetX >= GUTTER) setCursor(time);
  else if (layout.compact) update({ compact: false });
}

/** @param {PointerEvent} press */
function beginDrag(press) {
  const layout = currentLayout();
  const pressed = layout.time(press.offsetX);
  /** @param {PointerEvent} event */
  const scrub = (event) => setCursor(layout.time(event.offsetX));
  /** @param {PointerEvent} event */
  const stretch = (event) => measure(pressed, layout.time(event.offsetX));
  /** @param {PointerEvent} event */
  const drag = (event) => {
    const shift = pressed - layout.time(event.offsetX);
    setView(layout.from + shift, layout.to + shift);
    scroller.scrollTop = layout.scroll + press.clientY - event.clientY;
  };
  tooltip.hidden = true;
  if (press.shiftKey) return { move: stretch };
  return press.offsetY < AXIS ? { move: scrub, click: () => scrub(press) } : { move: drag, click: () => click(press) };
}

/** @param {PointerEvent} event */
function tooltipLines(event) {
  const layout = currentLayout();
  const finding = findingAt(layout, event);
  if (finding) return [finding.code, finding.message];
  const { instruction, stall } = layout.pick(event.offsetX, event.offsetY);
  const [span, source] = [instruction ?? stall, instruction?.shape ?? stall?.reason];
  if (!span || !source) return [];
  const what = stall ? `${PIPES[stall.reason.pipe]} ${causeOf(stall)}` : instruction && nameOf(instruction);
  const lasts =
    span.end > state.launch.cycles || (instruction && fires(instruction.shape))
      ? ""
      : `: ${counted(span.end - span.start, "cycle")}`;
  return [`${what}${lasts}`, `${place(source)}  ${statementAt(source)}`];
}

/** @param {PointerEvent} event */
function hover(event) {
  pointerX = event.offsetX >= GUTTER ? event.offsetX : undefined;
  const [title, text] = event.buttons === 0 ? tooltipLines(event) : [];
  canvas.style.cursor = event.offsetY < AXIS ? "col-resize" : title ? "pointer" : "";
  tooltip.hidden = !title;
  if (!title) return;
  fill(tooltip, element("b", title), element("div.faint", text));
  const left = Math.min(event.clientX + 14, innerWidth - tooltip.offsetWidth - 8);
  styled(tooltip, { left: `${left}px`, top: `${event.clientY + 18}px` });
}

/** The wheel scrolls where there are more cores than fit, and otherwise zooms. @param {WheelEvent} event */
function wheel(event) {
  const layout = currentLayout();
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
  const sideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
  tooltip.hidden = true;
  if (sideways || event.shiftKey) {
    pan(((sideways ? event.deltaX : event.deltaY) * unit) / layout.width);
  } else if (event.ctrlKey || event.metaKey || layout.fullHeight <= layout.height) {
    zoom(1.004 ** (-event.deltaY * unit), layout.time(Math.max(event.offsetX, GUTTER)));
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {number} pixels downwards */
export function moveSplitter(pixels) {
  const main = byId("panels");
  styled(main, { "--upper": `${clamp(byId("upper").offsetHeight + pixels, 160, main.clientHeight - 60)}px` });
}

export function startTimeline() {
  const resize = () => update({ resized: state.resized + 1 });
  // Lanes grow with the window, so the old scroll position would show another core.
  new ResizeObserver(() => {
    resize();
    scrollToCore();
  }).observe(scroller);
  scroller.addEventListener("scroll", resize);
  onDrag(canvas, beginDrag);
  canvas.addEventListener("pointermove", hover);
  canvas.addEventListener("pointerleave", () => {
    pointerX = undefined;
    tooltip.hidden = true;
  });
  canvas.addEventListener("wheel", wheel, { passive: false });
  onDrag(byId("splitter"), () => ({
    move: (event) => moveSplitter(event.clientY - byId("upper").getBoundingClientRect().bottom),
  }));
  watch(scrollToCore, ["core", "compact"]);
  watch(draw);
}
