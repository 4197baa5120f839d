import { startAddress } from "./address.js";
import { startDetails } from "./details.js";
import { startDiagram } from "./diagram.js";
import { startHeader } from "./header.js";
import { startKeys } from "./keys.js";
import { speak } from "./language.js";
import { startLegend } from "./legend.js";
import { startOverview } from "./overview.js";
import { startSource } from "./source.js";
import { state, update, watch } from "./state.js";
import { startTimeline } from "./timeline.js";
import { startUbMap } from "./ub_map.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.onchange = () => update({ dark: prefersDark.matches });
update({ dark: prefersDark.matches });

// Views draw in this order. Theme and language come first, as all others read them; then all that takes up room.
watch(() => document.documentElement.classList.toggle("dark", state.dark), ["dark"]);
watch(() => speak(state.language), []);
startHeader();
startLegend();
startOverview();
startTimeline();
startDiagram();
startUbMap();
startSource();
startDetails();
startKeys();
startAddress();
watch(() => document.body.removeAttribute("aria-busy"), []);
