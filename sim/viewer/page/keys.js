// The keyboard. Where Perfetto has a key for something, it is the same here.
import {
  changeCore,
  changeLaunch,
  focusSelection,
  followArrow,
  measureSelection,
  pan,
  selectNeighbour,
  showAll,
  zoom,
} from "./actions.js";
import { stepByHand, togglePlay } from "./diagram.js";
import { byId, element, fill, table } from "./dom.js";
import { allFindings, goToFinding } from "./findings.js";
import { selectMatch } from "./highlight.js";
import { t } from "./language.js";
import { selectNextLine } from "./source.js";
import { state, update, watch } from "./state.js";
import { moveSplitter, pointedTime } from "./timeline.js";

const help = /** @type {HTMLDialogElement} */ (byId("help"));

function nextFinding() {
  const findings = allFindings();
  const at = findings.findIndex((finding) => finding === state.selection.finding);
  if (findings.length > 0) goToFinding(findings[(at + 1) % findings.length]);
}

const clear = () => update({ selection: {}, query: "", ruler: undefined });

function search() {
  const box = /** @type {HTMLInputElement} */ (byId("search"));
  box.focus();
  box.select();
}

/** Of two keys, the first acts with -1 and the second with 1.
 * @type {[string[], string, string, (sign: number) => void][]} */
const BINDINGS = [
  [["w", "s"], "Zoom in, out", "放大、缩小", (sign) => zoom(1.25 ** -sign, pointedTime())],
  [["a", "d"], "Pan left, right", "向左、向右平移", (sign) => pan(0.08 * sign)],
  [["0"], "Show everything", "显示全部", showAll],
  [["f"], "Zoom to the selection", "缩放到所选内容", focusSelection],
  [["m"], "Measure the selection", "测量所选内容", measureSelection],
  [[",", "."], "Previous, next instruction on the pipe", "同一流水的上一条、下一条指令", selectNeighbour],
  [["[", "]"], "Go to what it waited for, to what waited for it", "跳到它等待的指令、等待它的指令", followArrow],
  [["ArrowLeft", "ArrowRight"], "Step the cursor back, forward", "游标后退、前进一步", stepByHand],
  [[" "], "Play, pause", "播放、暂停", togglePlay],
  [["ArrowUp", "ArrowDown"], "Previous, next core", "上一个、下一个核", changeCore],
  [["k", "j"], "Previous, next launch", "上一次、下一次启动", changeLaunch],
  [["/"], "Search names, buffers and source", "搜索名称、缓冲区和源码", search],
  [["p", "n"], "Previous, next match", "上一个、下一个匹配项", selectMatch],
  [["e"], "Next finding", "下一个问题", nextFinding],
  [["Escape"], "Clear the selection and the search", "清除选择和搜索", clear],
  [["?"], "This help", "本帮助", () => help.showModal()],
];

/** The keys that a control keeps once Tab has led to it, and what they do if not the browser's default.
 * @type {[string, string[], ((sign: number) => void)?][]} */
const OWN_KEYS = [
  ["select", ["ArrowUp", "ArrowDown", "Enter"]],
  ["button, input, summary", [" ", "Enter"]],
  ["#source", ["ArrowUp", "ArrowDown"], selectNextLine],
  ["#splitter", ["ArrowUp", "ArrowDown"], (sign) => moveSplitter(30 * sign)],
  [".scroll", ["ArrowUp", "ArrowDown"]],
];

/** @type {Record<string, string>} */
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space", Escape: "Esc" };

/** Whether the mouse, and not Tab, last moved the focus. */
let isByMouse = false;

/** What a key does, if the page and not the browser takes it. @param {KeyboardEvent} event @param {Element} focused */
function actionOf(event, focused) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (focused.id === "search" && key !== "Escape") return undefined;
  const own = OWN_KEYS.find(([selector, keys]) => !isByMouse && focused.matches(selector) && keys.includes(key));
  if (own) return own[2] && (() => own[2]?.(key === own[1][0] ? -1 : 1));
  if (key === "Enter") return state.query ? () => selectMatch(event.shiftKey ? -1 : 1) : undefined;
  const binding = BINDINGS.find(([keys]) => keys.includes(key));
  return binding && (() => binding[3](key === binding[0][0] ? -1 : 1));
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target } = event;
  if (key === "Tab") isByMouse = false;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || help.open) return;
  const focused = target instanceof HTMLElement ? target : document.body;
  const act = actionOf(event, focused);
  if (!act) return;
  event.preventDefault();
  // Firefox lets a menu take a key whose default was prevented.
  if (key === "Escape" || isByMouse || focused.matches("select")) focused.blur();
  act();
}

function drawHelp() {
  const rows = BINDINGS.map(([keys, english, chinese]) => [
    keys.map((key) => element("kbd", KEY_NAMES[key] ?? key.toUpperCase())),
    t(english, chinese),
  ]);
  fill(byId("keys"), table("facts", [], rows));
}

export function startKeys() {
  byId("show-help").onclick = () => help.showModal();
  help.onclick = () => help.close();
  addEventListener("keydown", press);
  addEventListener("pointerdown", () => (isByMouse = true));
  watch(drawHelp, []);
}
