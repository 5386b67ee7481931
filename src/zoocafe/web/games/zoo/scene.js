/**
 * What is on the table at one instant. A view is a scene at rest; between two views, each event
 * says which cards went where. Nothing is worked out here: a changed column's points stay unknown
 * until the next view gives them.
 */

import { speciesOf } from "./cards.js";

/** @import { GameEvent, View } from "../../kit/types.js" */

/**
 * @typedef {object} Column
 * @property {string} species
 * @property {string[]} cards
 * @property {boolean} locked
 * @property {number | null} worth
 * @property {number | null} points
 */
/** @typedef {{columns: Column[], points: number, next_out: string | null}} Zoo */
/** @typedef {{seat: number, card: string | null}} Play */
/** @typedef {{leader: number, led: string | null, plays: Play[], winner: number | null}} Trick */
/** @typedef {{hand: string[], trumps: string[], discards: string[], face_down: string | null}} Mine */
/**
 * @typedef {object} Table
 * @property {number} round
 * @property {number} tricks
 * @property {number} tricks_played
 * @property {number | null} trump
 * @property {Record<string, string[]>} ex
 * @property {Zoo[]} zoos
 * @property {number[]} live_scores
 * @property {number[]} hand_sizes
 * @property {Trick} trick
 * @property {{seat: number, cards: string[], new_species: string[], to: number | null} | null} arriving
 */
/** @typedef {View<Table, Mine>} ZooView */
/**
 * @typedef {object} Action
 * @property {Record<string, any>} options
 * @property {(Mine | null)[]} hands by seat, where they may be seen
 * @property {number[]} active the seats that are deciding, or whose zoo is taking cards in
 * @property {number[]} sealed the seats whose discards lie face down
 * @property {boolean} migrating the trick has been picked up, and its cards have yet to settle
 * @property {string[][]} gates by seat, the cards waiting to enter its zoo
 * @property {string[]} exiled the cards on their way to the EX zone
 * @property {number | null} road the seat whose zoo migrating cards last left
 */
/** @typedef {Table & Action} Scene */

/**
 * @param {ZooView} view
 * @returns {Scene}
 */
export function sceneOf(view) {
  const { table } = view;
  const { arriving } = table;
  return structuredClone({
    ...table,
    options: view.options,
    hands: table.zoos.map((_, seat) => mineOf(view, seat)),
    active: view.to_move,
    sealed: view.sealed,
    migrating: Boolean(arriving),
    gates: table.zoos.map((_, seat) => (seat === arriving?.seat ? arriving.cards : [])),
    exiled: [],
    road: null,
  });
}

/**
 * @param {ZooView} view
 * @param {number} seat
 */
function mineOf(view, seat) {
  return view.open?.[seat] ?? (seat === view.seat ? view.mine : null);
}

/**
 * Change a scene as an event says.
 * @param {Scene} scene
 * @param {GameEvent} event
 * @param {ZooView} ahead the view that follows the event's move
 */
export function advance(scene, event, ahead) {
  const { seat, cards, species } = event;
  const zoo = scene.zoos[seat];
  switch (event.type) {
    case "round_started":
      return Object.assign(scene, sceneOf(ahead));
    case "discarded":
      scene.sealed.push(seat);
      scene.active = scene.active.filter((other) => other !== seat);
      return takeFromHand(scene, seat, event.seen ?? [], event.count);
    case "discards_shown":
      scene.sealed = [];
      return goExtinct(scene, cards);
    case "trump_set":
    case "trump_changed":
      scene.trump = event.trump;
      for (const [each, mine] of scene.hands.entries()) {
        if (mine) mine.trumps = mineOf(ahead, each)?.trumps ?? [];
      }
      return;
    case "played":
      scene.trick.plays.push({ seat, card: event.card });
      scene.trick.led ??= speciesOf(event.card);
      if (ahead.table.trick.plays.length) scene.trick.winner = ahead.table.trick.winner;
      return takeFromHand(scene, seat, [event.card], 1);
    case "locked":
      scene.trick.plays.push({ seat, card: null });
      for (const column of zoo.columns) column.locked = column.species === species;
      return takeFromHand(scene, seat, [event.seen], 1);
    case "trick_won":
      scene.trick.winner = seat;
      scene.active = [seat];
      return;
    case "column_opened":
      zoo.columns.push({ ...UNCOUNTED, species, cards, locked: false });
      return enter(scene, seat, cards);
    case "columns_joined":
      for (const column of zoo.columns) join(column, cards);
      return enter(scene, seat, cards);
    case "column_moved":
      zoo.columns = zoo.columns.filter((column) => column.species !== species);
      return sendOn(scene, event);
    case "turned_away":
      return sendOn(scene, event);
    case "went_extinct":
      return goExtinct(scene, cards);
    case "column_scored": {
      const column = zoo.columns.find((each) => each.species === species);
      return Object.assign(column ?? {}, { worth: event.worth, points: event.points });
    }
    case "round_scored":
      scene.live_scores[seat] = event.total;
      scene.active = [];
      return;
  }
}

/**
 * The winner picks up the trick.
 * @param {Scene} scene
 * @param {GameEvent} won
 */
export function collect(scene, won) {
  scene.migrating = true;
  scene.gates[won.seat] = won.cards;
}

const UNCOUNTED = { worth: null, points: null };

/**
 * @param {string[]} cards
 * @param {string[]} gone
 */
function without(cards, gone) {
  return cards.filter((card) => !gone.includes(card));
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string[]} seen
 * @param {number} count
 */
function takeFromHand(scene, seat, seen, count) {
  const mine = scene.hands[seat];
  if (mine) mine.hand = without(mine.hand, seen);
  scene.hand_sizes[seat] -= count;
}

/**
 * @param {Column} column
 * @param {string[]} cards
 */
function join(column, cards) {
  const mates = cards.filter((card) => speciesOf(card) === column.species);
  if (mates.length) Object.assign(column, UNCOUNTED, { cards: [...column.cards, ...mates] });
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string[]} cards
 */
function enter(scene, seat, cards) {
  scene.gates[seat] = without(scene.gates[seat], cards);
  scene.active = [seat];
  scene.road = null;
}

/**
 * @param {Scene} scene
 * @param {GameEvent} event
 */
function sendOn(scene, { seat, cards, to }) {
  enter(scene, seat, cards);
  scene.zoos[seat].next_out = null;
  if (to === null) scene.exiled.push(...cards);
  else {
    scene.gates[to] = [...scene.gates[to], ...cards];
    scene.road = seat;
  }
}

/**
 * @param {Scene} scene
 * @param {string[]} cards
 */
function goExtinct(scene, cards) {
  for (const card of cards) scene.ex[speciesOf(card)].push(card);
  scene.exiled = [];
  scene.active = [];
}
