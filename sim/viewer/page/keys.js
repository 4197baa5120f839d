// The keyboard. Where Perfetto has a key for something, it is the same here.
import {
  focusSelection,
  followArrow,
  measureSelection,
  pan,
  selectFinding,
  selectNeighbour,
  showAll,
  zoom,
} from "./actions.js";
import { stepByHand, togglePlay } from "./diagram.js";
import { byId, element, fill, table } from "./dom.js";
import { selectMatch } from "./highlight.js";
import { state, update } from "./state.js";
import { pointedTime } from "./timeline.js";

const help = /** @type {HTMLDialogElement} */ (byId("help"));

/** @param {number} direction */
function changeCore(direction) {
  const core = state.launch.cores[state.core.id + direction];
  if (core?.blocks.length) update({ core });
}

function nextFinding() {
  const { findings } = state.launch;
  const at = findings.findIndex((finding) => finding === state.selection.finding);
  if (findings.length > 0) selectFinding(findings[(at + 1) % findings.length]);
}

/** Of two keys, the first acts with -1 and the second with 1. @type {[string[], string, (sign: number) => void][]} */
const BINDINGS = [
  [["w", "s"], "Zoom in, out", (sign) => zoom(1.25 ** -sign, pointedTime())],
  [["a", "d"], "Pan left, right", (sign) => pan(0.08 * sign)],
  [["0"], "Show everything", showAll],
  [["f"], "Zoom to the selection", focusSelection],
  [["m"], "Measure the selection", measureSelection],
  [[",", "."], "Previous, next instruction on the pipe", selectNeighbour],
  [["[", "]"], "Go to what it waited for, to what waited for it", followArrow],
  [["ArrowLeft", "ArrowRight"], "Step the cursor back, forward", stepByHand],
  [[" "], "Play, pause", togglePlay],
  [["ArrowUp", "ArrowDown"], "Previous, next core", changeCore],
  [["/"], "Search names, buffers and source", () => byId("search").focus()],
  [["p", "n"], "Previous, next match", selectMatch],
  [["e"], "Next finding", nextFinding],
  [["Escape"], "Clear the selection and the search", () => update({ selection: {}, query: "", ruler: undefined })],
  [["?"], "This help", () => help.showModal()],
];

/** @type {Record<string, string>} */
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space", Escape: "Esc" };

/** Whether the focused control needs this key itself. @param {KeyboardEvent} event */
function isTaken({ target, key }) {
  if (!(target instanceof HTMLElement) || key === "Escape") return false;
  if (target.matches("input[type=search]")) return true;
  return target.matches("select")
    ? key === " " || key.startsWith("Arrow")
    : key === " " && target.matches("input, button");
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || help.open || isTaken(event)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const binding = BINDINGS.find(([keys]) => keys.includes(key));
  if (!binding) return;
  event.preventDefault();
  if (key === "Escape") byId("search").blur();
  binding[2](key === binding[0][0] ? -1 : 1);
}

export function startKeys() {
  const rows = BINDINGS.map(([keys, what]) => [
    keys.map((key) => element("kbd", KEY_NAMES[key] ?? key.toUpperCase())),
    what,
  ]);
  fill(byId("keys"), table("facts", [], rows));
  byId("show-help").onclick = () => help.showModal();
  help.onclick = () => help.close();
  addEventListener("keydown", press);
  // A control that was used with the mouse gives the keys back to the timeline.
  addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof Element)
      /** @type {HTMLElement | null} */ (target.closest("button, [type=checkbox]"))?.blur();
  });
}
