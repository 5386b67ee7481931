/** A live game's screen: the stage, with reactions, notices, the timer and the result. */

/** @import { GameModule, View } from "../../kit/types.js" */
/** @import { Seat, TableDocument } from "../types.js" */
/** @import { Visit } from "./visit.js" */
import { h } from "../../kit/dom.js";
import { sound } from "../../kit/sound.js";
import { t } from "../../kit/words.js";
import { openHint } from "../coach/hint.js";
import { knownTable, noteTable } from "../device/store.js";
import { untrainedNotes } from "../home/levels.js";
import { askAtTheDoor } from "../lobby/door.js";
import { titleOf } from "../page.js";
import { isAway, youAmong } from "../people/seats.js";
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
import { Director, hasEnded } from "./director.js";
import { openMenu } from "./menu.js";
import { alerts, reactionButton, showReactions, tellOfChanges } from "./others/company.js";
import { owesVote } from "./others/leaving.js";
import { heedWarnings, isWarned, mayReplace, ownSeats, standInButton } from "./others/stand-ins.js";
import { openAbandoned, openResult } from "./result.js";
import { Stage } from "./stage.js";
import { takeBackButton } from "./take-back.js";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {Visit} visit
 * @param {GameModule} module
 */
export function showGame(root, signal, visit, module) {
  const { game, hints, take_back } = visit.table;
  const underWay = !hasEnded(visit.table);
  const hint = iconButton(
    "hint",
    t("ui.hint"),
    () => void openHint(visit, module, stage, director),
  );
  const takeBack = takeBackButton(visit);
  const tools = [
    take_back && underWay && visit.seats.length > 0 && takeBack,
    hints && underWay && visit.seats.length > 0 && hint,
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
  /** @type {Map<string, HTMLElement>} */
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
    if (hasEnded(table)) return ended(table, view);
    sawPlay = true;
    if (!visit.online || table.decision !== null) return;
    const { seats } = table;
    const others = view.to_move.filter((seat) => !visit.seats.includes(seat));
    const late =
      others.find((seat) => mayReplace(visit, seat)) ??
      others.find((seat) => lateness(seats[seat]));
    const why = late === undefined ? null : lateness(seats[late]);
    const text = why
      ? t(`ui.turn.${why}`, { name: stage.badges.names[late ?? 0] })
      : stage.promptOf(view);
    if (text !== waitedFor) announce(text);
    waitedFor = text;
    stage.status.say(text);
    if (late === undefined || !mayReplace(visit, late)) return;
    const key = `${late}:${why}`;
    if (!standIns.has(key)) standIns.set(key, standInButton(visit, late));
    return standIns.get(key);
  }

  /**
   * @param {TableDocument} table
   * @param {View} view
   */
  function ended({ rematch, result }, view) {
    hint.remove();
    takeBack.remove();
    if (!result) stage.status.say(t("ui.abandoned"));
    if (rematch && visit.online) stage.status.say(t("ui.rematch.begun"));
    if (resultButton) return resultButton;
    const open = () => (result ? openResult(visit, module, view) : openAbandoned(visit));
    resultButton = button(t(result ? "ui.result" : "ui.abandoned.next"), open, {
      look: "gold small",
    });
    if (sawPlay && view.winners?.some((seat) => visit.seats.includes(seat))) sound("win");
    stage.status.offer(resultButton);
    resultButton.focus();
    open();
    return resultButton;
  }

  function update() {
    const toMove = visit.feeds.find((feed) => feed.latest?.legal_moves.length)?.latest;
    const { seats, seconds_left } = visit.table;
    const warnings = seats
      .filter((_, seat) => !visit.seats.includes(seat))
      .map((who) => who.warning);
    const left = Math.min(...[seconds_left, ...warnings].map((seconds) => seconds ?? Infinity));
    const ticking = left < Infinity && !visit.trouble;
    stage.badges.setSeats(seats, youAmong(visit.seats));
    stage.status.clock.runTo(ticking ? visit.feeds[0].heardAt + left * 1000 : null);
    const news = titleNews(visit, Boolean(toMove));
    setTitle(news ? `● ${news} · ${titleOf(game)}` : titleOf(game));
    if (document.hidden) chime(toMove);
    director.run().catch((error) => signal.aborted || showTrouble(root, explain(error)));
  }

  stage.main.append(h("div", { class: "table-alerts" }, alerts(visit, signal)));
  mount(root, titleOf(game), stage.element);
  if (underWay) brief(visit);
  showReactions(visit, stage.badges, signal);
  signal.addEventListener("abort", () => stage.status.clock.runTo(null));
  visit.follow(update, signal);
  tellOfChanges(visit, stage.badges, signal);
  askAtTheDoor(visit, signal);
  heedWarnings(visit, signal);
}

/**
 * Why a person whose move it is may not be making it.
 * @param {Seat} who
 */
function lateness(who) {
  if (who.stand_in) return null;
  return isAway(who) ? "away" : isWarned(who) ? "warned" : who.idle ? "idle" : null;
}

/**
 * What the tab's title says to someone who is looking elsewhere, the most pressing first.
 * @param {Visit} visit
 * @param {boolean} toMove
 */
function titleNews(visit, toMove) {
  if (ownSeats(visit, isWarned).length) return t("ui.idle.title");
  if (ownSeats(visit, (who) => who.stand_in).length) return t("ui.stand_in.presence");
  if (owesVote(visit)) return t("ui.abandon.title");
  if (toMove) return t("ui.turn.yours");
  return visit.table.rematch && visit.online && t("ui.rematch.begun");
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
