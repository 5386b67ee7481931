/** A live game's screen: the stage, and around it the company, the clock and the result. */

/** @import { GameModule, View } from "../../kit/types.js" */
/** @import { TableDocument } from "../types.js" */
/** @import { Visit } from "./visit.js" */
import { h } from "../../kit/dom.js";
import { sound } from "../../kit/sound.js";
import { t } from "../../kit/words.js";
import { askAtTheDoor } from "../lobby/claims.js";
import { titleOf } from "../page.js";
import { isAway } from "../seats.js";
import { button, explain, iconButton, mount, setTitle, showTrouble } from "../widgets.js";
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
  const { game } = visit.table;
  const tools = [
    visit.online && visit.seats.length > 0 && reactionButton(visit, () => director.feed?.token),
    iconButton("menu", t("ui.menu"), () => openMenu(visit)),
  ];
  const stage = new Stage(game, module, tools, signal);
  const director = new Director(visit, stage, module, rested, signal);
  let chimed = "";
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
    const feed = director.feed;
    const left = table.seconds_left;
    stage.status.countDown(feed && left !== null ? feed.heardAt + left * 1000 : null);
    if (table.result) return ended(view);
    sawPlay = true;
    const away = view.to_move.find(
      (seat) => isAway(table.seats[seat]) && !table.seats[seat].stand_in,
    );
    if (away === undefined || stage.state !== "waiting" || visit.seats.includes(away)) return;
    stage.status.say(t("ui.turn.away", { name: stage.badges.names[away] }));
    if (!visit.seats.length) return;
    if (!standIns.has(away)) standIns.set(away, standInButton(visit, away));
    stage.status.offer(standIns.get(away) ?? null);
  }

  /** @param {View} view */
  function ended(view) {
    const open = () => openResult(visit, module, view);
    const first = !resultButton;
    resultButton ??= button(t("ui.result"), open, { look: "gold small" });
    stage.status.offer(resultButton);
    if (!first) return;
    if (sawPlay && view.winners?.some((seat) => visit.seats.includes(seat))) sound("win");
    resultButton.focus();
    open();
  }

  function update() {
    const toMove = visit.feeds.find((feed) => feed.latest?.legal_moves.length)?.latest;
    stage.badges.setSeats(visit.table.seats);
    setTitle(toMove ? t("ui.turn.title", { game: titleOf(game) }) : titleOf(game));
    if (document.hidden) chime(toMove);
    director.run().catch((error) => signal.aborted || showTrouble(root, explain(error)));
  }

  stage.main.append(h("div", { class: "table-alerts" }, alerts(visit, signal)));
  mount(root, titleOf(game), stage.element);
  showReactions(visit, stage.badges, signal);
  visit.follow(update, signal);
  askAtTheDoor(visit, signal);
}
