/**
 * What lies on the table, followed event by event so that one move can be shown in steps.
 * Nothing is worked out here: every stake, number and value is copied from a view.
 */

/** @import { GameEvent, Message, View } from "../../kit/types.js" */

/** @typedef {{effect: "flip" | "remove" | "add", target: string, points: number}} Skill */
/** @typedef {{data: Record<string, Skill | undefined>, texts: Record<string, Message>}} Skills */
/** @typedef {{card: string, number: number}} Resident */
/** @typedef {{card: string | null, key: string}} Gift A card, if it is known, and its flight key. */

/**
 * @typedef {object} Cafe
 * @property {number | null} holder
 * @property {number | null | undefined} owner undefined until it is settled
 * @property {number[]} stakes
 * @property {Gift[]} hidden the face-down residents, in the order they came
 * @property {Resident[]} residents
 * @property {string[]} removed
 * @property {number} added
 * @property {number} value
 */

/**
 * @typedef {object} Player
 * @property {string[] | null} hand null where it can't be seen
 * @property {number} handSize
 * @property {string | null} holds
 * @property {string[] | null} sealed as much of a sealed opening or bid as can be seen
 * @property {string | null} opening
 * @property {boolean} outbid
 * @property {string[] | null} bid
 * @property {GameEvent[]} scored
 */

/**
 * @typedef {object} Trade
 * @property {number} active
 * @property {number} partner
 * @property {Record<number, Gift | undefined>} got by the seat that received it
 * @property {Record<number, {answer?: string, shown: boolean} | undefined>} answers
 * @property {"accepted" | "refused" | "full"} [outcome]
 */

/**
 * @typedef {object} Scene
 * @property {"opening" | "trades" | "bids" | "owners" | "skills" | "scores"} step
 * @property {Record<string, any>} options
 * @property {Skills} skills
 * @property {boolean} forgetful whether cards are forgotten once they lie face down
 * @property {Player[]} players
 * @property {Record<string, Cafe>} cafes
 * @property {string | null} free
 * @property {string[]} putAway
 * @property {Trade | null} trade
 * @property {number} tradeCount
 * @property {GameEvent | null} verdict the `owner_settled` being explained
 * @property {{seat: number, card: string, cafe: string, work?: GameEvent} | null} assistant
 * @property {number[]} active the seats in the limelight
 * @property {number[]} winners
 */

/**
 * An event as it may be kept where the table plays from memory: with no card that is now hidden.
 * @param {GameEvent} event
 * @returns {GameEvent}
 */
export function recalled(event) {
  const { seen: _, ...open } = event;
  return ["dealt", "offered", "replied"].includes(event.type) ? open : event;
}

/**
 * @param {View} view
 * @param {boolean} forgetful
 */
export function sceneOf(view, forgetful) {
  const scene = emptyScene(view, forgetful);
  for (const event of view.events) {
    advance(scene, event, view);
    if (scene.trade?.outcome) moveIn(scene, view);
  }
  if (view.phase === "assist") scene.step = "skills";
  scene.verdict = scene.assistant = null;
  scene.active = view.to_move;
  return scene;
}

/**
 * @param {View} view
 * @param {boolean} forgetful
 * @returns {Scene}
 */
function emptyScene({ options, table, scores }, forgetful) {
  const seat = { hand: null, handSize: 0, holds: null, sealed: null, opening: null, bid: null };
  const cafe = { holder: null, owner: undefined, stakes: [], added: 0, value: 0 };
  const rooms = () => ({ ...cafe, hidden: [], residents: [], removed: [] });
  return {
    step: "opening",
    options,
    skills: { data: options.skills, texts: table.skills },
    forgetful,
    players: scores.map(() => ({ ...seat, outbid: false, scored: [] })),
    cafes: Object.fromEntries(Object.keys(table.cafes).map((name) => [name, rooms()])),
    free: null,
    putAway: table.put_away,
    trade: null,
    tradeCount: 0,
    verdict: null,
    assistant: null,
    active: [],
    winners: [],
  };
}

/**
 * @param {Scene} scene
 * @param {GameEvent} event
 * @param {View} ahead any view from after the event's move
 */
export function advance(scene, event, ahead) {
  const [player, cafe] = [scene.players[event.seat], scene.cafes[event.cafe]];
  switch (event.type) {
    case "dealt":
      Object.assign(player, { hand: event.seen ?? null, handSize: event.count });
      break;
    case "opening_sealed":
    case "bid_sealed":
      player.sealed = [event.seen ?? []].flat();
      giveUp(player, player.sealed, 0);
      scene.active = scene.active.filter((seat) => seat !== event.seat);
      break;
    case "opened":
      Object.assign(player, { opening: event.card, sealed: null });
      giveUp(player, [event.card]);
      break;
    case "outbid":
      player.outbid = true;
      break;
    case "cafe_taken":
    case "cafe_claimed":
      player.holds = event.cafe;
      cafe.holder = event.seat;
      cafe.stakes = ahead.table.cafes[event.cafe].stakes;
      break;
    case "free_cafe":
      Object.assign(scene, { step: "trades", free: event.cafe });
      for (const name in scene.cafes) scene.cafes[name].stakes = ahead.table.cafes[name].stakes;
      break;
    case "offered":
      scene.tradeCount += 1;
      scene.trade = { active: event.seat, partner: event.partner, got: {}, answers: {} };
      handOver(scene, event.seat, event.partner, event.seen);
      break;
    case "replied":
      handOver(scene, event.partner, event.seat, event.seen);
      scene.active = [event.seat, event.partner];
      break;
    case "trading_ended":
      Object.assign(scene, { step: "bids", trade: null });
      break;
    default:
      if (scene.trade) settleTrade(scene, scene.trade, event);
      else unfoldEnding(scene, event, ahead);
  }
}

/**
 * @param {Player} player
 * @param {string[]} cards
 * @param {number} [count] how many fewer the others now see in the hand
 */
function giveUp(player, cards, count = cards.length) {
  player.hand &&= player.hand.filter((card) => !cards.includes(card));
  player.handSize -= count;
}

/**
 * @param {Scene} scene
 * @param {number} giver
 * @param {number} receiver
 * @param {string | undefined} card
 */
function handOver(scene, giver, receiver, card) {
  giveUp(scene.players[giver], card ? [card] : [], 1);
  scene.active = [receiver];
  if (scene.trade) scene.trade.got[receiver] = giftOf(scene, receiver, card);
}

/**
 * @param {Scene} scene
 * @param {number} receiver
 * @param {string} [card]
 * @returns {Gift}
 */
function giftOf(scene, receiver, card) {
  return { card: card ?? null, key: card ?? `gift ${scene.tradeCount} for ${receiver}` };
}

/**
 * @param {Scene} scene
 * @param {Trade} trade
 * @param {GameEvent} event
 */
function settleTrade(scene, trade, { type, seat, partner, ...event }) {
  if (type === "answer_sealed") trade.answers[seat] = { answer: event.seen, shown: false };
  else if (type === "answered") {
    trade.answers[seat] = { answer: event.answer, shown: true };
    scene.active = [trade.active, trade.partner];
  } else if (type === "gift_refused") {
    trade.outcome = event.reason === "full" ? "full" : "refused";
    trade.got[partner] = giftOf(scene, partner, event.gift);
    trade.got[seat] = giftOf(scene, seat, event.reply);
  } else if (type === "gift_accepted") {
    trade.outcome = "accepted";
    if (scene.forgetful) for (const each of [seat, partner]) trade.got[each] = giftOf(scene, each);
  }
}

/**
 * The cards of a settled trade go to their new homes.
 * @param {Scene} scene
 * @param {View} ahead
 */
export function moveIn(scene, ahead) {
  const { trade, players, cafes } = scene;
  if (trade?.outcome === "accepted") {
    for (const [seat, gift] of Object.entries(trade.got)) {
      if (gift) cafes[players[Number(seat)].holds ?? ""].hidden.push(gift);
    }
  } else turnUp(scene, scene.free ?? "", ahead);
  scene.trade = null;
}

/**
 * @param {Scene} scene
 * @param {string} name
 * @param {View} ahead
 */
function turnUp(scene, name, ahead) {
  const { residents, removed, added, value } = ahead.table.cafes[name];
  Object.assign(scene.cafes[name], { hidden: [], residents, removed, added, value });
}

/**
 * @param {Scene} scene
 * @param {GameEvent} event
 * @param {View} ahead
 */
function unfoldEnding(scene, event, ahead) {
  const { type, seat, cafe, card } = event;
  const player = scene.players[seat];
  if (type === "bid_shown") {
    Object.assign(player, { bid: event.cards, sealed: null });
    giveUp(player, event.cards);
  } else if (type === "residents_shown") turnUp(scene, cafe, ahead);
  else if (type === "owner_settled") {
    Object.assign(scene, { step: "owners", verdict: event });
    Object.assign(scene.cafes[cafe], {
      owner: event.owner,
      stakes: ahead.table.cafes[cafe].stakes,
    });
  } else if (type === "assisted") {
    Object.assign(scene, { step: "skills", assistant: { seat, card, cafe } });
    giveUp(player, [card]);
  } else if (type === "skill_worked") {
    turnUp(scene, cafe, ahead);
    if (scene.assistant) scene.assistant.work = event;
  } else if (type === "unused") giveUp(player, player.hand ?? [], event.count);
  else if (type === "cafe_scored") {
    scene.step = "scores";
    player.scored.push(event);
  } else if (type === "game_over") Object.assign(scene, { step: "scores", winners: event.winners });
}
