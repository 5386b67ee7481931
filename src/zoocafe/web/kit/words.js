/** Says the server's messages in the player's language. text/messages.py explains the fields. */

/** @import { GameEvent, Message } from "./types.js" */
/** @typedef {{game?: string, names?: string[], you?: number | null}} Audience */
/** @typedef {{common: Record<string, string>, games: Record<string, Record<string, string>>}} Words */

import { onSite } from "./site.js";

const FIELD = /\{(\w+)(?::([^}]*))?\}/g;

/** @type {Words} */
let words = { common: {}, games: {} };
let wanted = "";

/** @param {string} language */
export async function loadWords(language) {
  wanted = language;
  const loaded = await fetchWords(language);
  if (wanted !== language) return;
  words = loaded;
  document.documentElement.lang = language;
}

/**
 * Add the words of a page that most visitors never open. A change of language drops them.
 * @param {string} page
 */
export async function loadWordsOf(page) {
  const into = words;
  if (into.common[`${page}.title`]) return;
  const more = await fetchWords(`${document.documentElement.lang}/${page}`);
  Object.assign(into.common, more.common);
  for (const [game, texts] of Object.entries(more.games)) Object.assign(into.games[game], texts);
}

/**
 * @param {string} path
 * @returns {Promise<Words>}
 */
async function fetchWords(path) {
  const response = await fetch(`api/words/${path}${onSite ? ".json" : ""}`);
  if (!response.ok) throw new Error(`The words could not be loaded (${response.status}).`);
  return response.json();
}

/**
 * @param {string} key
 * @param {string} [game]
 * @returns {string | undefined}
 */
function template(key, game = "") {
  return words.games[game]?.[key] ?? words.common[key];
}

/**
 * @param {string} key
 * @param {string} [game]
 */
export function hasWord(key, game) {
  return template(key, game) !== undefined;
}

/**
 * @param {string} key
 * @param {Record<string, any>} [values]
 * @param {string} [game]
 */
export function t(key, values = {}, game = "") {
  return say({ key, values, game });
}

/**
 * @param {Message} message
 * @param {Audience} [audience]
 * @returns {string}
 */
export function say(message, audience = {}) {
  const game = message.game || audience.game;
  const found = template(message.key, game);
  if (found === undefined) {
    console.error(`No words for "${message.key}"`);
    return message.key;
  }
  const within = { ...audience, game };
  return found.replace(FIELD, (_, name, style) => {
    const value = message.values[name];
    // A move that a bot made for a person is never told as that person's doing.
    if (style === "who" && value === message.values.autoplayed?.seat)
      return say({ key: "ui.kit.bot_for", values: { seat: value } }, within);
    return show(value, style, within);
  });
}

/**
 * Which seat is "you". One that is named so keeps that name, whichever seat's cards are shown.
 * @param {Audience} audience
 */
function youOf({ names, you }) {
  const named = names?.indexOf(t("ui.you")) ?? -1;
  return named < 0 ? you : named;
}

/**
 * A message that stands alone, so starts with a capital. A player's name is left as they wrote it.
 * @param {Message} message
 * @param {Audience} [audience]
 */
export function sentence(message, audience = {}) {
  const text = say(message, audience);
  const startsWord = (/** @type {string} */ name) =>
    text.startsWith(name) && !/^\p{L}/u.test(text.slice(name.length));
  const you = youOf(audience);
  const named = audience.names?.some((name, seat) => seat !== you && startsWord(name));
  return named ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A card's suit and number: "panda10" is a panda and a 10.
 * @param {string} card
 */
export function splitCard(card) {
  const suit = card.replace(/\d+$/, "");
  return { suit, number: Number(card.slice(suit.length)) };
}

/**
 * @param {any} value
 * @param {string | undefined} style
 * @param {Audience} audience
 * @returns {string}
 */
function show(value, style, audience) {
  if (style?.includes("|")) {
    const count = Array.isArray(value) ? value.length : value;
    return style.split("|")[count === 1 ? 0 : 1] ?? "";
  }
  const isSeat = style === "who" || style === "whom" || style === "whose";
  if (Array.isArray(value)) {
    const shown = value.map((part) => show(part, style, audience));
    if (isSeat && shown.length > 1) shown.push(shown.splice(-2).join(t("list.and")));
    return shown.join(t("list.comma")) || t("list.empty");
  }
  if (value?.key) return say(value, audience);
  if (isSeat) {
    if (value === youOf(audience)) return t(`you.${style}`);
    const name = audience.names?.[value] ?? t("seat.number", { seat: value });
    return t(`seat.${style}`, { name });
  }
  if (style === "card") return t("card", splitCard(value), audience.game);
  return style ? t(`${style}.${value}`, {}, audience.game) : String(value);
}

/**
 * The message for an event, if it has one. engine/events.py explains the keys.
 * @param {GameEvent} event
 * @param {string} game
 * @returns {Message | null}
 */
export function storyLine(event, game) {
  let key = ["event", event.type, event.reason].filter(Boolean).join(".");
  if ("seen" in event && hasWord(`${key}.seen`, game)) key += ".seen";
  if (event.to === null) key += ".last";
  return hasWord(key, game) ? { key, values: event, game } : null;
}

/**
 * A way to say the words that a game's table keeps under `ui.`.
 * @param {string} game
 * @returns {(key: string, values?: Record<string, any>, company?: Audience) => string}
 */
export function wordsOf(game) {
  return (key, values = {}, { names, you } = {}) =>
    sentence({ key: `ui.${key}`, values, game }, { names, you });
}
