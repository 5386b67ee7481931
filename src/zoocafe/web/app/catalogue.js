/** @import { GameModule, Options } from "../kit/types.js" */
import { inTurn } from "../kit/dom.js";
import { call, Refusal } from "./api.js";
import { same } from "./forms.js";

/** @type {import("../wire.js").Catalogue} What this server offers. */
export const catalogue = { games: {}, bots: [], levels: [], ready: false, invite_base: null };

export async function loadCatalogue() {
  Object.assign(catalogue, await call("GET", "games"));
}

/**
 * What a new table starts from: the defaults, but for a named table that the game preselects.
 * @param {string} game
 */
export function usualOptions(game) {
  const { options, defaults } = catalogue.games[game];
  const usual = { ...defaults };
  for (const [name, { named, preselected, variant }] of Object.entries(options.properties)) {
    if (preselected) usual[name] = named[preselected];
    if (variant) delete usual[name]; // As the server writes options.
  }
  return usual;
}

/**
 * Options with every variant spelled out.
 * @param {string} game
 * @param {Options} options
 * @returns {Options}
 */
export function inFull(game, options) {
  const given = { ...usualOptions(game), ...options };
  const all = Object.entries(catalogue.games[game].options.properties);
  return Object.fromEntries(all.map(([name, schema]) => [name, given[name] ?? schema.default]));
}

/**
 * Options as the server writes them, and so as they can be compared: with no variant that is at its
 * default.
 * @param {string} game
 * @param {Options} options
 * @returns {Options}
 */
export function inShort(game, options) {
  const { properties } = catalogue.games[game].options;
  const stated = Object.entries(inFull(game, options)).filter(
    ([name, value]) => !(properties[name].variant && same(value, properties[name].default)),
  );
  return Object.fromEntries(stated);
}

/** @param {string} game as the address gives it */
export function checkGame(game) {
  if (!Object.hasOwn(catalogue.games, game)) {
    throw new Refusal(404, { key: "ui.error.no_page", values: {} });
  }
}

/**
 * @param {string} game
 * @returns {Promise<GameModule>}
 */
export async function loadGame(game) {
  checkGame(game);
  return inTurn(() => import(`../games/${game}/index.js`));
}
