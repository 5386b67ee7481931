/**
 * What lies on the table, followed event by event so that one move can be shown in steps.
 * Nothing is worked out here: every stake, number and value is copied from a view.
 */

/** @import { GameEvent, Message, View } from "../../kit/types.js" */

/**
 * @typedef {object} Step
 * @property {"flip" | "remove" | "add" | "double"} effect
 * @property {string} target
 * @property {number} points
 * @property {"rival"} [cafe]
 */

/** @typedef {Step | Step[]} Skill */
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
 * @property {number | null} capacity null where there is no limit
 * @property {number} added by skills and by trades
 * @property {number} bonus the part of `added` that came by trades
 * @property {number} lost to quarrels among the face-up residents
 * @property {number} feared the same, among the face-down residents that have been seen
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
 * @property {number} banked the points for refusing
 * @property {GameEvent[]} scored
 */

/**
 * @typedef {object} Trade
 * @property {number} active
 * @property {number} partner
 * @property {Record<number, Gift | undefined>} got by the seat that received it
 * @property {Record<number, {answer?: string, shown: boolean, bonus?: number} | undefined>} answers
 * @property {"accepted" | "refused" | "full"} [outcome]
 * @property {boolean} [faceUp] whether its cards stay face up once accepted
 * @property {boolean} [turnedAway] whether the cards still on the counter found no room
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
 * @property {string[]} turnedAway
 * @property {Trade | null} trade
 * @property {number} tradeCount
 * @property {GameEvent | null} verdict the `owner_settled` being explained
 * @property {{seat: number, card: string, cafe: string, work?: GameEvent} | null} assistant
 * @property {GameEvent | null} quarrel the `quarrelled` being shown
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
  scene.verdict = scene.assistant = scene.quarrel = null;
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
  const cafe = { holder: null, owner: undefined, stakes: [], capacity: options.capacity };
  const points = { added: 0, bonus: 0, lost: 0, feared: 0, value: 0 };
  const rooms = () => ({ ...cafe, ...points, hidden: [], residents: [], removed: [] });
  return {
    step: "opening",
    options: { ...options, quarrel_points: table.quarrel_points },
    skills: { data: options.skills, texts: table.skills },
    forgetful,
    players: scores.map(() => ({ ...seat, outbid: false, banked: 0, scored: [] })),
    cafes: Object.fromEntries(Object.keys(table.cafes).map((name) => [name, rooms()])),
    free: null,
    putAway: table.put_away,
    turnedAway: [],
    trade: null,
    tradeCount: 0,
    verdict: null,
    assistant: null,
    quarrel: null,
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
      cafe.capacity = ahead.table.cafes[event.cafe].capacity;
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
    case "refuse_bonus":
      player.banked += event.points;
      showBonus(scene, event.seat, event.points);
      break;
    case "accept_bonus":
      for (const seat of [event.seat, event.partner]) {
        addBonus(scene, scene.players[seat].holds ?? "", ahead);
        showBonus(scene, seat, event.points);
      }
      break;
    case "turned_away":
      scene.turnedAway.push(...event.cards);
      if (scene.trade) scene.trade.turnedAway = true;
      break;
    case "trading_ended":
      Object.assign(scene, { step: "bids", trade: null });
      break;
    default:
      if (scene.trade) settleTrade(scene, scene.trade, event, ahead);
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
 * @param {View} ahead
 */
function settleTrade(scene, trade, { type, seat, partner, ...event }, ahead) {
  if (type === "answer_sealed") trade.answers[seat] = { answer: event.seen, shown: false };
  else if (type === "answered") {
    trade.answers[seat] = { answer: event.answer, shown: true };
    scene.active = [trade.active, trade.partner];
  } else if (type === "gift_refused") {
    trade.outcome = event.reason === "full" ? "full" : "refused";
    showGifts(scene, trade, event);
  } else if (type === "gift_accepted") {
    trade.outcome = "accepted";
    const told = ahead.table.trades[scene.tradeCount - 1];
    trade.faceUp = Boolean(told.gift);
    if (trade.faceUp || scene.forgetful) showGifts(scene, trade, told);
  }
}

/**
 * Leave on the counter only what everyone is told of a trade's cards.
 * @param {Scene} scene
 * @param {Trade} trade
 * @param {{gift?: string, reply?: string}} told
 */
function showGifts(scene, { got, active, partner }, { gift, reply }) {
  got[partner] = giftOf(scene, partner, gift);
  got[active] = giftOf(scene, active, reply);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {number} points
 */
function showBonus({ trade }, seat, points) {
  const answer = trade?.answers[seat];
  if (answer) answer.bonus = points;
}

/**
 * A café gains whatever trades' bonuses it doesn't show yet.
 * @param {Scene} scene
 * @param {string} name
 * @param {View} ahead
 */
function addBonus({ cafes }, name, ahead) {
  const cafe = cafes[name];
  const gained = ahead.table.cafes[name].bonus - cafe.bonus;
  cafe.bonus += gained;
  cafe.added += gained;
  cafe.value += gained;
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
      const name = players[Number(seat)].holds ?? "";
      if (trade.faceUp) turnUp(scene, name, ahead);
      else if (gift) {
        cafes[name].hidden.push(gift);
        // With all cards open, the holder is the one who has seen every resident.
        const witness = ahead.open?.[Number(seat)] ?? ahead.mine;
        if (!scene.forgetful) cafes[name].feared = witness?.lost[name] ?? 0;
      }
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
  const { residents, removed, added, bonus, lost, value } = ahead.table.cafes[name];
  const points = { added, bonus, lost, feared: 0, value };
  Object.assign(scene.cafes[name], { hidden: [], residents, removed, ...points });
}

/**
 * One step of a skill. The view ahead is from after both, so only this step's part is taken from it.
 * @param {Scene} scene
 * @param {GameEvent} step
 * @param {View} ahead
 */
function work(scene, { cafe: name, targets, reason, value }, ahead) {
  const [cafe, after] = [scene.cafes[name], /** @type {Cafe} */ (ahead.table.cafes[name])];
  const flipped = (/** @type {Resident} */ now) =>
    (targets.includes(now.card) && after.residents.find(({ card }) => card === now.card)) || now;
  if (reason === "flip") cafe.residents = cafe.residents.map(flipped);
  else if (reason === "remove") {
    cafe.residents = cafe.residents.filter(({ card }) => !targets.includes(card));
    Object.assign(cafe, { removed: after.removed, lost: after.lost });
  } else if (targets.length) cafe.added = after.added;
  cafe.value = value;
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
    if (scene.options.bidding === "in-turn") {
      for (const name in scene.cafes) scene.cafes[name].stakes = ahead.table.cafes[name].stakes;
    }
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
    work(scene, event, ahead);
    if (scene.assistant) scene.assistant.work = event;
  } else if (type === "unused") giveUp(player, player.hand ?? [], event.count);
  else if (type === "quarrelled") Object.assign(scene, { step: "scores", quarrel: event });
  else if (type === "cafe_scored") {
    Object.assign(scene, { step: "scores", quarrel: null });
    player.scored.push(event);
  } else if (type === "game_over") {
    Object.assign(scene, { step: "scores", quarrel: null, winners: event.winners });
  }
}
