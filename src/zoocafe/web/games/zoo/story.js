/** Plays a move's events on the table, one at a time and slowly enough to follow. */

import { fill, h } from "../../kit/dom.js";
import { glide, isInstant, pause, pop, shake, tween } from "../../kit/motion.js";
import { sound } from "../../kit/sound.js";
import { speciesOf, ui } from "./cards.js";
import { trumpMedal } from "./ex.js";
import { advance, collect, sceneOf } from "./scene.js";
import { arithmetic, scoredRounds } from "./scores.js";

/** @import { GameEvent } from "../../kit/types.js" */
/** @import { ZooView } from "./scene.js" */
/** @import { ZooTable } from "./table.js" */

/**
 * For each event that moves cards: its sound, the flight's time, and the rest after it.
 * @type {Record<string, [Parameters<typeof sound>[0], number, number]>}
 */
const BEATS = {
  round_started: ["deal", 380, 200],
  discarded: ["card", 260, 0],
  discards_shown: ["reveal", 650, 600],
  played: ["card", 380, 240],
  locked: ["lock", 450, 900],
  columns_joined: ["card", 420, 250],
  column_opened: ["card", 420, 250],
  turned_away: ["move", 750, 900],
  column_moved: ["move", 750, 800],
  went_extinct: ["reveal", 750, 700],
};

/**
 * @param {ZooTable} table
 * @param {GameEvent[]} events
 * @param {ZooView} ahead
 */
export async function playEvents(table, events, ahead) {
  for (const event of events) {
    if (!table.element.isConnected) return;
    if (event.type in BEATS) await moveCards(table, event, ahead);
    else {
      advance(table.scene, event, ahead);
      if (event.type === "trick_won") await winTrick(table, event);
      else if (event.type.startsWith("trump")) await announceTrump(table, event);
      else if (event.type === "round_scored") await scoreRound(table, event, events, ahead);
      else await table.context.narrate(event);
    }
  }
  await settle(table, ahead);
}

/**
 * @param {ZooTable} table
 * @param {string} selector
 */
function find(table, selector) {
  return table.element.querySelector(selector);
}

/**
 * @param {ZooTable} table
 * @param {GameEvent} event
 * @param {ZooView} ahead
 */
async function moveCards(table, event, ahead) {
  const [tune, ms, rest] = BEATS[event.type];
  const zoo = `.zoo-zoo[data-seat="${event.seat}"]`;
  const pen = `${zoo} .zoo-pen[data-suit="${event.species}"]`;
  // Show the cause before the effect: the column that has no room, or the lock that bars the way.
  if (event.type === "column_moved" || event.type === "turned_away") {
    await shake(find(table, pen));
    await pause(150);
  }
  const place = `.zoo-place[data-seat="${event.seat}"] .zoo-spot`;
  const hand = `${zoo} .zoo-held`;
  /** @type {Record<string, string[]>} Where unseen cards come from, and where seen ones are hidden. */
  const ends = {
    round_started: [".zoo-middle"],
    discarded: [event.seen ? place : hand, place],
    discards_shown: [".zoo-middle", ".zoo-ex-list"],
    played: [hand],
    locked: [event.seen ? pen : hand, pen],
  };
  const [source, sink] = ends[event.type] ?? [];
  const redraw = () => {
    advance(table.scene, event, ahead);
    table.overlay.replaceChildren();
    table.draw();
  };
  if (event.type === "round_started") clearAway(table);
  sound(tune);
  const flight = glide(table.element, redraw, {
    ms,
    from: () => (source ? find(table, source) : null),
    to: () => (sink ? find(table, sink) : null),
  });
  await Promise.all([flight, table.context.narrate(event)]);
  if (event.type === "locked") void pop(find(table, `${pen} .lock`), 1.8);
  if (event.type === "went_extinct") {
    for (const species of new Set(event.cards.map(speciesOf))) {
      void pop(find(table, `.zoo-ex-species[data-suit="${species}"] .zoo-ex-worth`), 1.8);
    }
  }
  await pause(rest);
}

/**
 * A new deal comes from the pack, not from where the same cards lay in the last round.
 * @param {ZooTable} table
 */
function clearAway(table) {
  for (const card of table.element.querySelectorAll("[data-fly]")) card.removeAttribute("data-fly");
}

/**
 * @param {ZooTable} table
 * @param {GameEvent} event
 */
async function winTrick(table, event) {
  table.draw();
  sound(event.seat === table.context.you ? "good" : "move");
  void pop(find(table, ".zoo-spot.winning"), 1.18);
  await table.context.narrate(event);
  await pause(1000);
  collect(table.scene, event);
  await glide(table.element, () => table.draw(), { ms: 380 });
  await pause(150);
}

/**
 * @param {ZooTable} table
 * @param {GameEvent} event
 */
async function announceTrump(table, event) {
  table.draw();
  const species = Object.keys(table.scene.ex).filter(
    (each) => table.scene.ex[each].length === event.trump,
  );
  const banner = h(
    "div",
    { class: "zoo-banner" },
    trumpMedal(event.trump),
    h("b", null, ui(event.was ? "trump.changed" : "trump.is", event)),
    h("span", null, ui("trump.because", { species })),
  );
  fill(table.overlay, banner);
  sound("reveal");
  void tween(banner, [{ scale: 0.6, opacity: 0 }, { scale: 1.05, opacity: 1 }, { scale: 1 }], 380);
  void pop(find(table, ".zoo-ex .zoo-trump"));
  await Promise.all([table.context.narrate(event), pause(2000)]);
  table.overlay.replaceChildren();
}

/**
 * Lay out the arithmetic a seat at a time. After the last round, the result takes over.
 * @param {ZooTable} table
 * @param {GameEvent} event
 * @param {GameEvent[]} events
 * @param {ZooView} ahead
 */
async function scoreRound(table, event, events, ahead) {
  const [lines] = scoredRounds(events);
  table.draw();
  const sums = arithmetic(lines, ahead.options, table.context);
  const rows = [...sums.tBodies[0].rows];
  for (const row of rows.slice(event.seat + 1)) row.style.visibility = "hidden";
  fill(table.overlay, h("div", { class: "panel zoo-round" }, sums));
  sound("good");
  void tween(rows[event.seat], [{ translate: "-1em 0", opacity: 0 }, {}], 300);
  await Promise.all([table.context.narrate(event), pause(900)]);
  if (event.seat < ahead.players - 1) return;
  if (ahead.winners || table.context.replay) await pause(1500);
  if (!ahead.winners) await table.context.hold();
}

/**
 * Come to rest on the new view, and show how each score has changed.
 * @param {ZooTable} table
 * @param {ZooView} ahead
 */
async function settle(table, ahead) {
  if (isInstant() || !table.scene.migrating) return;
  const before = table.scene.live_scores;
  table.scene = sceneOf(ahead);
  await glide(table.element, () => table.draw(), { ms: 160 });
  for (const { seat, frame, score } of table.zoos) {
    const change = table.scene.live_scores[seat] - before[seat];
    if (!change) continue;
    const props = { class: ["zoo-change", change < 0 && "loss"], "aria-hidden": true };
    const note = h("span", props, change > 0 ? `+${change}` : `−${-change}`);
    const rising = [{ translate: "0 0.6em" }, { opacity: 1, offset: 0.8 }, { opacity: 0 }];
    frame.append(note);
    void pop(score);
    void tween(note, rising, 1600).then(() => note.remove());
  }
}
