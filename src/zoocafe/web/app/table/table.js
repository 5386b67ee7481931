/** The address `#/table/ID`: a lobby, a wait or a game, as the table stands. */

/** @import { Screen } from "../types.js" */
import { h, loadStyles } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { loadGame } from "../catalogue.js";
import { claimRequests } from "../lobby/claims.js";
import { showLobby } from "../lobby/lobby.js";
import { openRules } from "../rules.js";
import { actions, button, explain, link, showNotice, showTrouble } from "../widgets.js";
import { showGame } from "./game.js";
import { moveOn } from "./take-back.js";
import { Visit } from "./visit.js";

/** A quick connection goes straight from the last screen to the table, with no flash between. */
const QUIET_MS = 400;

await loadStyles(import.meta.url, "company.css", "result.css", "../lobby/lobby.css");

/** @type {Screen} */
export function showTable(root, signal, id = "") {
  if (!/^[\w-]+$/.test(id)) return showTrouble(root, t("ui.error.no_page"));
  const visit = new Visit(id, signal);
  let scene = "";
  let inner = new AbortController();
  const leaveScene = () => {
    clearTimeout(slow);
    inner.abort();
    inner = new AbortController();
  };
  const fail = (/** @type {string} */ why) => {
    leaveScene();
    showTrouble(root, why);
  };

  async function update() {
    if (!visit.heard) return;
    const { status, game, replaced_by } = visit.table;
    if (replaced_by) return moveOn(visit, replaced_by);
    const next = ["over", "abandoned"].includes(status) ? "playing" : status;
    if (next === scene) return;
    scene = next;
    leaveScene();
    const here = inner.signal;
    if (next === "lobby") showLobby(root, here, visit);
    if (next === "preparing") showPreparing(root, visit, here);
    // Fetching the game ahead of time may fail without spoiling the lobby.
    if (next !== "playing") return loadGame(game).catch(() => {});
    const module = await loadGame(game);
    if (!here.aborted) showGame(root, here, visit, module);
  }

  const slow = setTimeout(() => showConnecting(root, visit, inner.signal), QUIET_MS);
  signal.addEventListener("abort", leaveScene);
  visit.addEventListener("change", () => update().catch((error) => fail(explain(error))));
  visit.addEventListener("gone", (event) => {
    const refusal = /** @type {CustomEvent} */ (event).detail;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (refusal.said.key !== "server.closed") return fail(explain(refusal));
    leaveScene();
    const home = link(t("ui.home"), "", { look: "primary", icon: "home" });
    showNotice(root, t("ui.lobby.closed"), [h("p", null, t("ui.lobby.closed.help")), home]);
  });
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @param {AbortSignal} signal
 */
function showConnecting(root, visit, signal) {
  const why = h("p", { role: "status" });
  const home = link(t("ui.home"), "", { look: "quiet" });
  showNotice(root, t("ui.connecting"), [why, home], { busy: true });
  visit.follow(() => why.replaceChildren(visit.trouble ? explain(visit.trouble) : ""), signal);
}

/**
 * @param {HTMLElement} root
 * @param {Visit} visit
 * @param {AbortSignal} signal
 */
function showPreparing(root, visit, signal) {
  const { game, settings } = visit.table;
  const body = [
    h("div", { class: "progress", role: "progressbar", "aria-label": t("ui.preparing") }),
    h("p", null, t("ui.preparing.help")),
    actions(
      button(t("ui.preparing.read"), () => openRules(game, settings.options), { icon: "book" }),
      link(t("ui.home"), "", { look: "quiet", icon: "home" }),
    ),
    claimRequests(visit, signal),
  ];
  showNotice(root, t("ui.preparing"), body, { busy: true });
}
