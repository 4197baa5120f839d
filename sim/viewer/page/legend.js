// Names each colour and mark that this launch's timeline uses.
import { bufferFill, PIPE_FILLS, tileFill } from "./colours.js";
import { isWork } from "./data.js";
import { byId, element, fill, swatch, titled } from "./dom.js";
import { PIPES } from "./format.js";
import { state, watch } from "./state.js";

const MOST_BUFFERS = 8;
const ARROWS = {
  user: "SetFlag → WaitFlag",
  queue: "TQue's flag",
  "auto-sync": "auto-sync",
  library: "API's own sync",
};

/** @param {HTMLElement} sample @param {string} text */
const entry = (sample, text) => element("span.entry", sample, text);

function colours() {
  if (state.colouring === "pipe") return PIPES.map((name, pipe) => entry(swatch(PIPE_FILLS[pipe]), name));
  if (state.colouring === "tile") return [0, 1, 2, 3].map((tile) => entry(swatch(tileFill(tile)), `tile ${tile}`));
  return state.launch.buffers.slice(0, MOST_BUFFERS).map((buffer) => entry(swatch(bufferFill(buffer)), buffer.name));
}

function draw() {
  const { data, findings, buffers } = state.launch;
  const origins = Object.entries(ARROWS).filter(([origin]) =>
    data.shapes.some((shape) => shape.origin === origin && !isWork(shape)),
  );
  const more = state.colouring === "tile" || (state.colouring === "buffer" && buffers.length > MOST_BUFFERS);
  fill(
    byId("legend"),
    colours(),
    more && element("span.entry", "…"),
    entry(element("i.swatch.stalled"), "stalled"),
    titled(entry(element("i.tick"), "issued"), "When Scalar put a copy or a vector instruction in its queue"),
    origins.map(([origin, text]) => entry(element(`i.stroke.${origin}`), text)),
    state.path &&
      data.path.length > 0 &&
      titled(entry(element("i.stroke.path"), "critical path"), "The chain of causes that decides the launch's time"),
    findings.some(({ second }) => second) && entry(element("i.badge", "!"), "finding"),
  );
}

export const startLegend = () => watch(draw, ["colouring", "path"]);
