/** A live game's screen: the stage, and around it the company, the clock and the result. */

/** @import { GameModule, View } from "../../kit/types.js" */
/** @import { TableDocument } from "../types.js" */
/** @import { Visit } from "./visit.js" */
import { h } from "../../kit/dom.js";
import { sound } from "../../kit/sound.js";
import { t } from "../../kit/words.js";
import { hintButton } from "../coach/hint.js";
import { untrainedNotes } from "../home/levels.js";
import { askAtTheDoor } from "../lobby/claims.js";
import { titleOf } from "../page.js";
import { isAway } from "../seats.js";
import { knownTable, noteTable } from "../store.js";
import {
  announce,
  button,
  explain,
  iconButton,
  mount,
  setTitle,
  showTrouble,
  toast,
} from "../widgets.js";
import { alerts, reactionButton, showReactions, standInButton } from "./company.js";
import { Director } from "./director.js";
import { openMenu } from "./menu.js";
import { openResult } from "./result.js";
import { Stage } from "./stage.js";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {Visit} visit
 * @param {GameModule} module
 */
export function showGame(root, signal, visit, module) {
  const { game, hints, result } = visit.table;
  const hint = hintButton(visit, module, () => ({ stage, director }));
  const tools = [
    hints && !result && visit.seats.length > 0 && hint,
    visit.online && visit.seats.length > 0 && reactionButton(visit, () => director.feed?.token),
    iconButton("menu", t("ui.menu"), () => openMenu(visit)),
  ];
  const stage = new Stage(game, visit.table.settings.options, module, tools, signal);
  const director = new Director(visit, stage, module, rested, signal);
  let chimed = "";
  let waitedFor = "";
  let sawPlay = false;
  /** @type {HTMLElement | undefined} */
  let resultButton;
  /** @type {Map<number, HTMLElement>} */
  const standIns = new Map();

  /** @param {TableDocument | undefined} table */
  function chime(table) {
    const decision = table?.legal_moves.length ? `${table.seat}:${table.decision}` : chimed;
    if (decision !== chimed) sound("turn");
    chimed = decision;
  }

  /**
   * @param {TableDocument} table
   * @param {View} view
   */
  function rested(table, view) {
    chime(table);
    if (table.result) return ended(table, view);
    sawPlay = true;
    const away = view.to_move.find(
      (seat) => isAway(table.seats[seat]) && !table.seats[seat].stand_in,
    );
    if (!visit.online || table.decision !== null) return;
    const text =
      away === undefined
        ? stage.promptOf(view)
        : t("ui.turn.away", { name: stage.badges.names[away] });
    if (text !== waitedFor) announce(text);
    waitedFor = text;
    stage.status.say(text);
    if (away === undefined || visit.seats.includes(away)) return;
    if (visit.seats.length && !standIns.has(away)) standIns.set(away, standInButton(visit, away));
    return standIns.get(away);
  }

  /**
   * @param {TableDocument} table
   * @param {View} view
   */
  function ended({ rematch }, view) {
    hint.remove();
    if (rematch && visit.online) stage.status.say(t("ui.rematch.begun"));
    if (resultButton) return resultButton;
    const open = () => openResult(visit, module, view);
    resultButton = button(t("ui.result"), open, { look: "gold small" });
    if (sawPlay && view.winners?.some((seat) => visit.seats.includes(seat))) sound("win");
    stage.status.offer(resultButton);
    resultButton.focus();
    open();
    return resultButton;
  }

  function update() {
    const toMove = visit.feeds.find((feed) => feed.latest?.legal_moves.length)?.latest;
    const { seats, seconds_left: left, rematch } = visit.table;
    const ticking = left !== null && !visit.trouble;
    stage.badges.setSeats(seats);
    stage.status.countDown(ticking ? visit.feeds[0].heardAt + left * 1000 : null);
    const news = toMove ? t("ui.turn.yours") : rematch && visit.online && t("ui.rematch.begun");
    setTitle(news ? `● ${news} · ${titleOf(game)}` : titleOf(game));
    if (document.hidden) chime(toMove);
    director.run().catch((error) => signal.aborted || showTrouble(root, explain(error)));
  }

  stage.main.append(h("div", { class: "table-alerts" }, alerts(visit, signal)));
  mount(root, titleOf(game), stage.element);
  if (!result) brief(visit);
  showReactions(visit, stage.badges, signal);
  signal.addEventListener("abort", () => stage.status.countDown(null));
  visit.follow(update, signal);
  askAtTheDoor(visit, signal);
}

/**
 * Say once what is unusual about a table. The menu goes on saying it.
 * @param {Visit} visit
 */
function brief(visit) {
  const notes = untrainedNotes(visit.table);
  if (visit.table.settings.hints && visit.online) notes.unshift(t("ui.hint.allowed"));
  if (!notes.length || knownTable(visit.id).briefed) return;
  toast(notes.join(t("coach.between")));
  if (visit.seats.length) noteTable(visit.id, { briefed: true });
}
