/** Plays a move's events on the table, one at a time and slowly enough to follow. */

import { glide, pause, pop, shake, tween } from "../../kit/motion.js";
import { sound } from "../../kit/sound.js";
import { animalOf } from "./cards.js";
import { advance, moveIn } from "./scene.js";

/** @import { GameEvent, View } from "../../kit/types.js" */
/** @import { CafeTable } from "./table.js" */
/** @typedef {Parameters<typeof sound>[0]} Tune */

const PLACE = ".cafe-place[data-seat='SEAT']";
const SHOP = ".cafe-shop[data-cafe='CAFE']";
const TRADER = ".cafe-trader[data-seat='SEAT']";

/**
 * How an event is shown: its sound, the time that its cards fly, the rest after it, and what it
 * draws the eye to and how. SEAT, CAFE and CARD in a selector are the event's.
 * @type {Record<string, [Tune, number, number, ((element: Element) => unknown)?, string?]>}
 */
const BEATS = {
  opening_sealed: ["card", 300, 0],
  opened: ["card", 0, 420, turnOver, `${PLACE} .card`],
  cafe_taken: ["good", 0, 750, nudge, `${SHOP}, ${PLACE} .cafe-laid`],
  outbid: ["bad", 0, 1200, shake, `${PLACE} .card`],
  cafe_claimed: ["good", 0, 900, nudge, SHOP],
  offered: ["move", 700, 450],
  replied: ["move", 700, 400],
  answer_sealed: ["lock", 0, 320, pop, `${TRADER} .cafe-answer`],
  answered: ["reveal", 0, 600, turnOver, `${TRADER} .cafe-answer`],
  refuse_bonus: ["good", 0, 900, pop, `${TRADER} .cafe-bonus`],
  moved_in: ["card", 0, 450, pop, `${SHOP} [data-card='CARD']`],
  accept_bonus: ["good", 0, 1100, pop, ".cafe-trader .cafe-bonus"],
  turned_away: ["bad", 0, 1500, shake, ".cafe-gift .card"],
  skipped: ["bad", 0, 1400],
  trading_ended: ["reveal", 0, 1500, pop, ".cafe-heading"],
  bid_sealed: ["lock", 350, 200, pop, `${PLACE} .cafe-envelope`],
  bid_shown: ["card", 0, 950, turnOver, `${PLACE} .cafe-laid > *`],
  residents_shown: ["reveal", 0, 950, turnOver, `${SHOP} .cafe-room .card`],
  owner_settled: ["good", 0, 2300, pop, `${SHOP} .owns, .cafe-place.won .cafe-who`],
  assisted: ["move", 550, 1000],
  skill_worked: ["reveal", 600, 1300, pop, `${SHOP} .cafe-worth, .cafe-change`],
  unused: ["move", 300, 1100],
  quarrelled: ["bad", 0, 1900, shake, ".cafe-quarrel .cafe-portrait"],
  cafe_scored: ["good", 0, 950, pop, `${SHOP} .cafe-worth, ${PLACE} .cafe-score`],
  tie_broken: ["reveal", 0, 1600],
  game_over: ["tap", 0, 1300, pop, ".cafe-score.won"],
};

/**
 * @param {CafeTable} table
 * @param {GameEvent[]} events
 * @param {View} ahead
 */
export async function playEvents(table, events, ahead) {
  for (const [place, event] of events.entries()) {
    if (!table.element.isConnected) return;
    if (event.type.startsWith("gift_")) await settleTrade(table, event, ahead);
    else if (event.type === "free_cafe") await lineUp(table, event, ahead);
    else if (event.type in BEATS) await playBeat(table, event, ahead);
    else {
      advance(table.scene, event, ahead);
      await table.context.narrate(event);
    }
    if (event.type === "owner_settled" && events[place + 1]?.type !== event.type) {
      table.scene.verdict = null;
      table.draw();
      await table.context.hold();
    }
  }
}

/** @param {Element} element */
function turnOver(element) {
  return tween(element, [{ scale: "0 1.08" }, { scale: "1 1" }], 320);
}

/** @param {Element} element */
function nudge(element) {
  return pop(element, 1.06);
}

/**
 * @param {CafeTable} table
 * @param {string} selector
 * @param {Record<string, any>} [about]
 */
function find(table, selector, { seat, cafe, card } = {}) {
  const exact = selector.replaceAll("SEAT", seat).replaceAll("CAFE", cafe).replaceAll("CARD", card);
  return [...table.element.querySelectorAll(exact)];
}

/**
 * @param {CafeTable} table
 * @param {GameEvent} event
 * @param {View} ahead
 */
async function playBeat(table, event, ahead) {
  const [tune, ms, rest, effect, selector] = BEATS[event.type];
  const { scene } = table;
  const giver = event.type === "replied" ? event.partner : event.seat;
  const mover = { seat: giver, cafe: scene.players[giver]?.holds };
  const redraw = () => {
    advance(scene, event, ahead);
    if (scene.step !== "trades" && !event.type.endsWith("_sealed")) scene.active = [];
    if (event.type === "unused") Object.assign(scene, { step: "skills", assistant: null });
    if (event.type === "cafe_scored") scene.assistant = null;
    table.draw();
  };
  sound(event.owner === null ? "bad" : tune);
  const from = () => find(table, `${SHOP} .cafe-door`, mover)[0] ?? find(table, PLACE, mover)[0];
  const to = () =>
    event.type === "skill_worked" ? find(table, `${SHOP} .cafe-foot`, event)[0] : null;
  const flight = ms ? glide(table.element, redraw, { ms, from, to }) : redraw();
  if (effect && selector) for (const element of find(table, selector, event)) effect(element);
  for (const card of event.targets ?? []) {
    const [target] = find(table, `.cafe-room [data-card="${card}"]`);
    if (target) void (event.reason === "flip" ? turnOver(target) : pop(target));
  }
  for (const { card } of scene.quarrel ? scene.cafes[scene.quarrel.cafe].residents : []) {
    const quarrels = [event.one, event.other].includes(animalOf(card));
    if (quarrels) void shake(find(table, `.cafe-room [data-card="${card}"]`)[0]);
  }
  await Promise.all([flight, table.context.narrate(event)]);
  await pause(rest);
}

/**
 * The cards are turned where they lie, and then go to their new homes.
 * @param {CafeTable} table
 * @param {GameEvent} event
 * @param {View} ahead
 */
async function settleTrade(table, event, ahead) {
  const { scene } = table;
  const accepted = event.type === "gift_accepted";
  const faceDown = () => find(table, ".cafe-gift .back").length > 0;
  const wasFaceDown = faceDown();
  advance(scene, event, ahead);
  table.draw();
  sound(accepted ? "good" : "bad");
  void pop(find(table, ".cafe-between")[0], 1.7);
  if (faceDown() !== wasFaceDown) find(table, ".cafe-gift .card").forEach(turnOver);
  await pause(accepted ? 600 : 900);
  const home = () => {
    const { trade } = scene;
    moveIn(scene, ahead);
    // The traders stay at the counter to see the cards off, and so does a card that found no room.
    const left = Object.entries(trade?.got ?? {}).filter(([, gift]) =>
      ahead.table.turned_away.includes(gift?.card),
    );
    scene.trade = trade && { ...trade, got: Object.fromEntries(left) };
    scene.active = [];
    table.draw();
  };
  const flight = glide(table.element, home, { ms: 700, stagger: 120 });
  await Promise.all([flight, table.context.narrate(event)]);
  await pause(700);
}

/**
 * With the Free Café known, the shops slide into seat order.
 * @param {CafeTable} table
 * @param {GameEvent} event
 * @param {View} ahead
 */
async function lineUp(table, event, ahead) {
  const shops = find(table, ".cafe-shop");
  const before = shops.map((shop) => shop.getBoundingClientRect());
  advance(table.scene, event, ahead);
  table.scene.active = [];
  table.draw();
  sound("deal");
  const slides = shops.map((shop, place) => {
    const [was, now] = [before[place], shop.getBoundingClientRect()];
    const start = {
      translate: `${was.x - now.x}px ${was.y - now.y}px`,
      scale: `${was.width / now.width} ${was.height / now.height}`,
    };
    const frames = [start, { translate: "0 0", scale: "1 1" }];
    return tween(
      shop,
      frames.map((frame) => ({ ...frame, transformOrigin: "0 0" })),
      750,
    );
  });
  await Promise.all([...slides, table.context.narrate(event)]);
  await pause(1400);
}
