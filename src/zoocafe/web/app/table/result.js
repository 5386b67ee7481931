/** @import { Child } from "../../kit/dom.js" */
/** @import { GameModule, View } from "../../kit/types.js" */
/** @import { Visit } from "./visit.js" */
import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { openSheet, whileOpen } from "../../kit/sheet.js";
import { sentence, t } from "../../kit/words.js";
import { challengeOutcome } from "../contests/challenge.js";
import { addTokens, knownTable, noteTable } from "../device/store.js";
import { quickStart } from "../home/start.js";
import { challengeButton, sendGame } from "../links/send.js";
import { openClaim } from "../lobby/claiming.js";
import { avatar } from "../people/seats.js";
import { nextLevel } from "../progress/next-level.js";
import { isAgainstBots } from "../progress/results.js";
import { ratingCallout } from "../ratings/rate.js";
import { fetchRecord, saveRecord } from "../replay/records.js";
import { go } from "../router.js";
import { actions, button, focusHeading, link, livePart } from "../widgets.js";

const CONFETTI = 28;

/**
 * @param {Visit} visit
 * @param {GameModule} module
 * @param {View} view the last position
 */
export function openResult(visit, module, view) {
  const { game } = visit.table;
  const winners = view.winners ?? [];
  const { audience } = visit;
  const won = winners.some((seat) => visit.seats.includes(seat));
  const headline = sentence({ key: "ui.result.headline", values: { winners } }, audience);
  const solo = isAgainstBots(visit.table, visit.seats);
  const look = "quiet";
  const save = async () => saveRecord(game, await fetchRecord(visit.id));
  const send = async () => sendGame(await fetchRecord(visit.id), solo);
  const review = { look: "gold result-review", icon: /** @type {const} */ ("review") };
  const body = [
    podium(visit, view, audience, won),
    ratingCallout(visit) ?? (solo && afterSolo(visit, view)),
    visit.seats.length > 0 && link(t("ui.review.long"), `replay/${visit.id}/review`, review),
    module.summary(view, audience),
    solo && actions(challengeButton(() => fetchRecord(visit.id))),
  ];
  openEnding(visit, headline, body, [
    link([icon("history"), t("ui.replay")], `replay/${visit.id}`, { look }),
    button(t("ui.record.save.short"), save, { look, icon: "download" }),
    button(t("ui.link.game.short"), send, { look, icon: "share" }),
  ]);
}

/**
 * What follows from a game against bots, by the kind of game that it was.
 * @param {Visit} visit
 * @param {View} view
 */
function afterSolo({ id, table: { game, day, rival, practice } }, { scores }) {
  if (rival) return challengeOutcome(id, rival, scores[rival.seat]);
  if (!day) return !practice && nextLevel(game);
  const compare = link(t("ui.daily.compare"), `daily/${day}`, { look: "small", icon: "calendar" });
  return h("div", { class: "callout" }, h("p", null, t("ui.daily.done")), compare);
}

/**
 * An abandoned game has no result and no record, only the ways on from it.
 * @param {Visit} visit
 */
export function openAbandoned(visit) {
  openEnding(visit, t("ui.abandoned.title"), h("p", null, t("ui.abandoned.help")));
}

/** @type {(visit: Visit, title: string, body: Child, tools?: Child) => void} */
function openEnding(visit, title, body, tools) {
  const home = link(t("ui.home"), "", { look: "quiet", icon: "home" });
  const again = livePart(h("div", { class: "result-again" }));
  const sheet = openSheet(title, body, h("footer", null, home, tools, again.element));
  sheet.classList.add("result");
  // On a button, the Enter that made the last move could close the result unread.
  focusHeading(sheet.querySelector("h2"));
  visit.follow(() => again.update(visit.table.rematch, () => nextGame(visit)), whileOpen(sheet));
}

/**
 * @param {Visit} visit
 * @param {View} view
 * @param {{names: string[], you: number | null}} audience
 * @param {boolean} won
 */
function podium({ table }, { scores, winners }, { names, you }, won) {
  const wins = (/** @type {number} */ seat) => Number(winners?.includes(seat));
  const order = [...scores.keys()].sort((a, b) => wins(b) - wins(a) || scores[b] - scores[a]);
  const top = Math.max(1, ...scores);
  const series = table.tally.reduce((sum, count) => sum + count) > (winners?.length ?? 0);
  const steps = order.map((seat) =>
    h(
      "li",
      { class: wins(seat) && "winner", style: { "--share": Math.max(0, scores[seat]) / top } },
      wins(seat) > 0 && icon("crown"),
      avatar(table.seats[seat], seat),
      h("bdi", null, seat === you ? t("ui.you") : names[seat]),
      h(
        "span",
        { class: "podium-step" },
        h("b", null, scores[seat]),
        table.seats[seat].left && h("small", null, t("ui.left.presence")),
        series && h("small", null, t("ui.tally", { wins: table.tally[seat] })),
      ),
    ),
  );
  const confetti = Array.from({ length: won ? CONFETTI : 0 }, (_, piece) => {
    const style = { "--x": Math.random(), "--late": Math.random() };
    return h("i", { "data-seat": piece % 4, style });
  });
  const rain = h("div", { class: "confetti" }, confetti);
  return h("div", { class: "podium" }, h("ol", null, steps), rain);
}

/** @param {Visit} visit */
function nextGame(visit) {
  const { game, rematch } = visit.table;
  const props = { look: "primary", "data-key": "again" };
  if (!visit.tokens.length) {
    if (rematch) return link(t("ui.rematch.watch"), `table/${rematch}`, props);
    return visit.online && button(t("ui.claim"), () => openClaim(visit), { "data-key": "again" });
  }
  if (knownTable(visit.id).tips) return button(t("ui.result.real"), () => quickStart(game), props);
  async function playAgain() {
    const table = rematch ?? (await visit.ask("POST", "/rematch")).table;
    noteTable(table, { hostToken: visit.hostToken });
    addTokens(table, visit.tokens);
    await go(`table/${table}`);
  }
  const label = !visit.online ? "ui.result.again" : rematch ? "ui.rematch.join" : "ui.rematch";
  return [
    visit.online && rematch && h("p", { class: "chip gold", role: "alert" }, t("ui.rematch.begun")),
    button(t(label), playAgain, { icon: "again", ...props }),
  ];
}
