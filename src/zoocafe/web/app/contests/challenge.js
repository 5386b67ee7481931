/** "Play my cards, and beat my score": taking up a friend's challenge, and how it went. */

/** @import { Carried, Rival } from "../../wire.js" */
import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { call } from "../api.js";
import { addTokens, isFinished, knownTables, noteTable } from "../device/store.js";
import { soloName } from "../home/start.js";
import { titleOf } from "../page.js";
import { levelOf } from "../people/seats.js";
import { go } from "../router.js";
import { openRules } from "../rules.js";
import { actions, button, link, showNotice } from "../widgets.js";

/**
 * @param {HTMLElement} root
 * @param {string} code the link's
 * @param {Carried} carried
 */
export function showChallenge(root, code, { game, options, rival, bots = [] }) {
  if (!rival) return;
  const levels = [...new Set(bots.flatMap((bot) => (bot ? levelOf(bot) : [])))];
  const values = { game: titleOf(game), score: rival.score, bots: levels.join(t("list.comma")) };
  const begun = knownTables().find(
    ({ challenge, glance }) => challenge === code && (glance.result || !isFinished(glance)),
  );
  async function start() {
    const { table, token } = await call("POST", "challenges", { body: { code, name: soloName() } });
    addTokens(table, [token]);
    noteTable(table, { challenge: code });
    await go(`table/${table}`);
  }
  const look = { look: "primary", icon: /** @type {const} */ ("play") };
  const title = rival.name ? t("ui.challenge.from", rival) : t("ui.challenge.anonymous");
  showNotice(root, title, [
    h("p", null, t("ui.challenge.about", values)),
    rival.practice && h("p", { class: "muted" }, t("ui.challenge.practice")),
    actions(
      begun
        ? link(t(begun.glance.result ? "ui.result" : "ui.games.resume"), `table/${begun.id}`, look)
        : button(t("ui.challenge.accept"), start, look),
      button(t("ui.rules"), () => openRules(game, options), { icon: "book" }),
      link(t("ui.home"), "", { look: "quiet", icon: "home" }),
    ),
  ]);
}

/**
 * @param {string} table
 * @param {Rival} rival
 * @param {number} own the player's score
 */
export function challengeOutcome(table, { name, score }, own) {
  const outcome = ["lost", "level", "won"][Math.sign(own - score) + 1];
  const values = { name: name || t("ui.challenge.sender"), score, own };
  return h(
    "div",
    { class: "callout" },
    h("p", null, t(`ui.challenge.${outcome}`, values)),
    link(t("ui.challenge.watch"), `replay/${table}/rival`, { look: "small" }),
  );
}
