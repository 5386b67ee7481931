/** A closer look: at the last trick and past rounds, at a zoo, or at the EX zone. */

import { h } from "../../kit/dom.js";
import { openSheet } from "../../kit/sheet.js";
import { sentence, storyLine } from "../../kit/words.js";
import { GAME, ui, zooCard } from "./cards.js";
import { exZone } from "./ex.js";
import { summary } from "./scores.js";
import { playedCard } from "./trick.js";
import { pens } from "./zoos.js";

/** @import { GameEvent } from "../../kit/types.js" */
/** @import { Company } from "./cards.js" */
/** @import { Scene, ZooView } from "./scene.js" */

const AFTERMATH = ["trick_won", "turned_away", "column_moved", "went_extinct", "trump_changed"];

/** @param {GameEvent} event */
const isTurn = ({ type }) => type === "played" || type === "locked";

/**
 * @param {ZooView} view
 * @param {Company} company
 */
export function showLastTrick(view, company) {
  const end = view.events.findLastIndex(({ type }) => type === "trick_won");
  const trick = end < 0 ? [h("p", null, ui("last.none"))] : lastTrick(view, end, company);
  return openSheet(ui("last"), h("div", { class: "zoo-closer" }, trick, summary(view, company)));
}

/**
 * @param {ZooView} view
 * @param {number} end the place of the trick's `trick_won` among the events
 * @param {Company} company
 */
function lastTrick({ events, players }, end, company) {
  const before = events.slice(0, end);
  const trump = before.findLast((event) => "trump" in event)?.trump;
  const turn = (/** @type {GameEvent} */ { seat, card = null }) =>
    h(
      "li",
      null,
      playedCard(card, { trump, winning: seat === events[end].seat, still: true }),
      h("span", { class: "zoo-place-name" }, ui("seat", { seat }, company)),
    );
  const next = events.findIndex((event, place) => place > end && isTurn(event));
  const story = events
    .slice(end, next < 0 ? undefined : next)
    .filter(({ type }) => AFTERMATH.includes(type))
    .flatMap((event) => storyLine(event, GAME) ?? [])
    .map((line) => h("li", null, sentence(line, company)));
  return [
    h("ol", { class: "zoo-row" }, before.filter(isTurn).slice(-players).map(turn)),
    h("ul", { class: "zoo-story" }, story),
  ];
}

/**
 * @param {string} key
 * @param {string[]} cards
 */
function ownCards(key, cards) {
  const faces = cards.map((card) => zooCard(card, { still: true }));
  return cards.length > 0 && h("div", { class: "zoo-own" }, h("p", null, ui(key)), faces);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {Company} company
 */
export function showZoo(scene, seat, company) {
  const faceDown = scene.hands[seat]?.face_down;
  return openSheet(
    ui("zoo", { seat }, company),
    h(
      "div",
      { class: "zoo-closer" },
      pens(scene.zoos[seat], scene.options.enclosures),
      h("p", { class: "muted" }, ui("zoo.meaning")),
      ownCards("zoo.face_down", faceDown ? [faceDown] : []),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {number | null} you
 */
export function showEx(scene, you) {
  return openSheet(
    ui("ex"),
    h(
      "div",
      { class: "zoo-closer" },
      h("div", { class: "zoo-ex" }, exZone(scene.ex, scene.trump, true)),
      h("p", { class: "muted" }, ui("ex.explained")),
      ownCards("ex.discards", you === null ? [] : (scene.hands[you]?.discards ?? [])),
    ),
  );
}
