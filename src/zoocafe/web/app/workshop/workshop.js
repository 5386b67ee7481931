/**
 * `#/workshop/GAME`: change a rule, test it, play it and print it. After that may come `/ratings`,
 * to start at those, or the code of a link to rules, to load them.
 */

/** @import { Screen } from "../types.js" */
import { fill, h, loadStyles } from "../../kit/dom.js";
import { loadWordsOf, t } from "../../kit/words.js";
import { call } from "../api.js";
import { catalogue, checkGame } from "../catalogue.js";
import { recall, remember } from "../device/store.js";
import { openSetup } from "../home/setup.js";
import { sendRules } from "../links/send.js";
import { coverOf, page, titleOf } from "../page.js";
import { go } from "../router.js";
import { actions, button, mount, toast } from "../widgets.js";
import { Draft } from "./draft.js";
import { differences, loadEditor, rulesPanel } from "./editor.js";
import { compareWithLatest, labPanel } from "./lab.js";
import { paperPanel } from "./paper.js";
import { note, panel } from "./parts.js";
import { designersToken, ratingsPanel } from "./ratings.js";
import { resultsPanel } from "./results.js";
import { Runs } from "./runs.js";

await loadStyles(import.meta.url, "workshop.css");

/** @typedef {import("../../wire.js").Offers} Offers */

/** @type {Screen} */
export async function showWorkshop(root, signal, game = "", part = "") {
  const [offers, { inbox }] = await Promise.all([
    call("GET", "workshop"),
    call("GET", "ratings/inbox", { token: designersToken() }),
    loadWordsOf("workshop"),
  ]);
  if (signal.aborted) return;
  if (!game) {
    const liked = [recall("workshop.game"), ...offers.print, ...Object.keys(catalogue.games)];
    return go(`workshop/${liked.find((each) => each in catalogue.games)}`, { replace: true });
  }
  checkGame(game);
  if (part && part !== "ratings") return loadRules(part, signal);
  const editor = await loadEditor(game);
  if (signal.aborted) return;
  remember("workshop.game", game);
  remember("workshop.inbox", inbox);

  const draft = new Draft(game);
  const runs = new Runs(game, signal);
  addEventListener("storage", () => draft.announce(), { signal });
  const ratings = ratingsPanel(draft, runs, editor, offers.lab);
  const heading = [h("h1", null, t("workshop.title")), note(t("workshop.about"))];
  mount(
    root,
    `${t("workshop.title")} · ${titleOf(game)}`,
    page(
      "workshop",
      h("div", { class: "workshop-top" }, h("div", null, heading), gameLinks(game)),
      rulesPanel(draft, editor, signal),
      labPanel(draft, runs, offers),
      playPanel(draft, editor, inbox),
      paperPanel(draft, offers.print.includes(game)),
      ratings.element,
      resultsPanel(draft, runs, editor),
    ),
  );
  if (part) void ratings.loaded.then(() => ratings.element.scrollIntoView());
}

/**
 * Take the rules that a report suggests, and go to where they can be tested.
 * @param {string} code as in a link
 * @param {AbortSignal} signal
 */
async function loadRules(code, signal) {
  const { game, options } = await call("POST", "links/open", { body: { code } });
  if (signal.aborted) return;
  const changed = new Draft(game).change(options);
  compareWithLatest(game);
  await go(`workshop/${game}`, { replace: true });
  document.querySelector(".workshop-lab")?.scrollIntoView();
  toast(t(changed ? "workshop.loaded" : "workshop.loaded.same"));
}

/** @param {string} shown */
function gameLinks(shown) {
  const links = Object.keys(catalogue.games).map((game) => {
    const props = { href: `#/workshop/${game}`, "aria-current": game === shown ? "page" : null };
    return h("a", props, coverOf(game), titleOf(game));
  });
  return h("nav", { class: "workshop-games", "aria-label": t("workshop.games") }, links);
}

/**
 * @param {Draft} draft
 * @param {import("../../kit/types.js").Editor | null} editor
 * @param {string} inbox
 */
function playPanel(draft, editor, inbox) {
  const rules = h("div");
  draft.follow(() => fill(rules, differences(draft.game, draft.options, editor)));
  const start = (/** @type {boolean} */ online) =>
    openSetup(draft.game, online, draft.options, inbox);
  return panel(
    "play",
    note(t("workshop.play.about")),
    rules,
    actions(
      button(t("workshop.play.here"), () => start(false), { look: "gold", icon: "play" }),
      button(t("ui.start.friends"), () => start(true), { icon: "people" }),
      button(t("ui.link.rules"), () => sendRules(draft.game, draft.options, inbox), {
        icon: "share",
      }),
    ),
  );
}
