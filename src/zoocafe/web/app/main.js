import { inTurn } from "../kit/dom.js";
import { onSetting, settings } from "../kit/settings.js";
import { loadWords } from "../kit/words.js";
import { Refusal, retryDelay, sleep } from "./api.js";
import { loadCatalogue } from "./catalogue.js";
import { showHome } from "./home/home.js";
import { announceRematches } from "./home/rematches.js";
import { showLesson } from "./home/start.js";
import { openSettings } from "./preferences.js";
import { mendAddress, redraw, startRouter, takePrivateLink } from "./router.js";
import { showRules } from "./rules.js";
import { onSite } from "./transport.js";
import { explain, toast } from "./widgets.js";

async function reachServer() {
  for (let failures = 0; ; failures++) {
    try {
      return await Promise.all([loadWords(settings.language), loadCatalogue()]);
    } catch {
      document.getElementById("unreachable")?.removeAttribute("hidden");
      await sleep(retryDelay(failures));
    }
  }
}

async function changeLanguage() {
  const inSettings = document.querySelector("dialog .preferences");
  try {
    await loadWords(settings.language);
  } catch {
    return toast(explain(new Refusal(0)));
  }
  await redraw();
  if (inSettings) openSettings();
}

async function start() {
  mendAddress();
  takePrivateLink();
  await reachServer();
  onSetting((name) => name === "language" && changeLanguage());
  if (onSite) (await inTurn(() => import("../site/page.js"))).startSite();
  announceRematches();
  await startRouter({
    "": async () => showHome,
    rules: async () => showRules,
    learn: async () => showLesson,
    table: async () => (await inTurn(() => import("./table/table.js"))).showTable,
    replay: async () => (await inTurn(() => import("./replay/replay.js"))).showReplay,
    example: async () => (await inTurn(() => import("./replay/example.js"))).showExample,
    link: async () => (await inTurn(() => import("./links/open.js"))).showLink,
    progress: async () => (await inTurn(() => import("./progress/progress.js"))).showProgress,
    daily: async () => (await inTurn(() => import("./contests/daily.js"))).showDaily,
    puzzles: async () => (await inTurn(() => import("./puzzles/themes.js"))).showThemes,
    puzzle: async () => (await inTurn(() => import("./puzzles/puzzle.js"))).showPuzzle,
    workshop: async () => (await inTurn(() => import("./workshop/workshop.js"))).showWorkshop,
    scorepad: async () => (await inTurn(() => import("./scorepad/scorepad.js"))).showScorePad,
  });
}

// browser-check.js has run by now, and its notice must stay on the screen.
if (document.getElementById("too-old")?.hidden) await start();
