/** Sending rules or a game as a link, which carries the thing itself after its `#`. */

/** @import { Options } from "../../kit/types.js" */
import { h } from "../../kit/dom.js";
import { openSheet } from "../../kit/sheet.js";
import { t } from "../../kit/words.js";
import { call } from "../api.js";
import { shareBox } from "../lobby/sharing.js";

/**
 * @param {string} game
 * @param {Options} options
 */
export async function sendRules(game, options) {
  offer("rules", await call("POST", "links/rules", { body: { game, options } }));
}

/** @param {Blob} record */
export async function sendGame(record) {
  offer("game", await call("POST", "links/game", { body: record }));
}

/**
 * @param {string} kind
 * @param {{code: string}} made
 */
function offer(kind, { code }) {
  const help = h("p", null, t(`ui.link.${kind}.help`));
  openSheet(t(`ui.link.${kind}`), help, shareBox(`link/${code}`, { qr: false }));
}
