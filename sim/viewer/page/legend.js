// Names each colour and mark that this launch's timeline uses.
import { bufferFill, PIPE_FILLS, tileFill } from "./colours.js";
import { isWork } from "./data.js";
import { byId, element, fill, swatch, titled } from "./dom.js";
import { PIPES, tileName } from "./format.js";
import { t } from "./language.js";
import { state, watch } from "./state.js";

const MOST_BUFFERS = 8;

const arrows = () => ({
  user: "SetFlag → WaitFlag",
  queue: t("TQue's flag", "TQue 的同步"),
  "auto-sync": t("auto-sync", "自动同步"),
  library: t("API's own sync", "API 内部的同步"),
});

/** @param {HTMLElement} sample @param {string} text */
const entry = (sample, text) => element("span.entry", sample, text);

function colours() {
  if (state.colouring === "pipe") return PIPES.map((name, pipe) => entry(swatch(PIPE_FILLS[pipe]), name));
  if (state.colouring === "tile")
    return [0, 1, 2, 3].map((tile) => entry(swatch(tileFill(tile)), tileName(tile, state.launch.range)));
  return state.launch.buffers.slice(0, MOST_BUFFERS).map((buffer) => entry(swatch(bufferFill(buffer)), buffer.name));
}

function draw() {
  const { data, findings, buffers } = state.launch;
  const origins = Object.entries(arrows()).filter(([origin]) =>
    data.shapes.some((shape) => shape.origin === origin && !isWork(shape)),
  );
  const more = state.colouring === "tile" || (state.colouring === "buffer" && buffers.length > MOST_BUFFERS);
  fill(
    byId("legend"),
    colours(),
    more && element("span.entry", "…"),
    entry(element("i.swatch.stalled"), t("stalled", "阻塞")),
    titled(
      entry(element("i.tick"), t("issued", "发射")),
      t("When Scalar put a copy or a vector instruction in its queue", "Scalar 把搬运或矢量指令放入队列的时刻"),
    ),
    origins.map(([origin, text]) => entry(element(`i.stroke.${origin}`), text)),
    state.path &&
      data.path.length > 0 &&
      titled(
        entry(element("i.stroke.path"), t("critical path", "关键路径")),
        t("The chain of causes that decides the launch's time", "决定这次启动耗时的那条因果链"),
      ),
    findings.some(({ second }) => second) && entry(element("i.badge", "!"), t("finding", "问题")),
  );
}

export const startLegend = () => watch(draw, ["colouring", "path"]);
