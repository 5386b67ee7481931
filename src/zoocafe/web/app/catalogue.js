/** @import { GameModule } from "../kit/types.js" */
import { inTurn } from "../kit/dom.js";
import { call, Refusal } from "./api.js";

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
  for (const [name, { named, preselected }] of Object.entries(options.properties)) {
    if (preselected) usual[name] = named[preselected];
  }
  return usual;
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
