// Keeps the view in the page's address, so that it survives running the kernel again and reloading.
import { openLaunch, setCursor, setView } from "./actions.js";
import { run } from "./data.js";
import { browserLanguage } from "./language.js";
import { firstLaunch, state, update, watch } from "./state.js";

/** @type {number | undefined} */
let timer;

function save() {
  // In a notebook the page is a frame without an address.
  if (location.protocol === "about:") return;
  const { launch, view, colouring, core, cursor, language } = state;
  const opening = launch.opening();
  const fields = new URLSearchParams();
  if (launch.data !== firstLaunch() && launch.data.number > 0) fields.set("launch", `${launch.data.number}`);
  if (core !== opening.core) fields.set("core", `${core.id}`);
  if (view.from > launch.kept.from || view.to < launch.kept.to) {
    fields.set("cycles", `${Math.max(0, Math.round(view.from))}..${Math.round(view.to)}`);
  }
  if (cursor !== opening.cursor) fields.set("cursor", `${cursor}`);
  if (colouring !== "buffer") fields.set("colour", colouring);
  if (language !== browserLanguage) fields.set("lang", language);
  if (`${fields}` !== location.hash.slice(1)) history.replaceState(null, "", `#${fields}`);
}

/** What no longer fits the run is ignored. */
function restore() {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @param {string} name */
  const number = (name) => Number(fields.get(name) ?? NaN);
  openLaunch(run.launches.find((data) => data.number === number("launch")) ?? firstLaunch());
  update({ core: state.launch.cores[number("core")] ?? state.core });
  const [from, to] = (fields.get("cycles") ?? "").split("..").map(Number);
  if (from < to && from < state.launch.cycles && Number.isFinite(to - from)) setView(from, to);
  if (number("cursor") >= 0) setCursor(number("cursor"));
  update({ colouring: ["tile", "pipe"].find((name) => name === fields.get("colour")) ?? "buffer" });
  update({ language: ["en", "zh"].find((name) => name === fields.get("lang")) ?? browserLanguage });
}

export function startAddress() {
  restore();
  addEventListener("hashchange", restore);
  watch(() => {
    clearTimeout(timer);
    timer = setTimeout(save, 300);
  }, ["view", "core", "cursor", "colouring"]);
}
