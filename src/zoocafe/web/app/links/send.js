/** Sending rules or a game as a link, which carries the thing itself after its `#`. */

/** @import { Options } from "../../kit/types.js" */
import { h } from "../../kit/dom.js";
import { openSheet } from "../../kit/sheet.js";
import { t } from "../../kit/words.js";
import { call } from "../api.js";
import { shareBox } from "../lobby/sharing.js";
import { actions, button } from "../widgets.js";

/**
 * @param {string} game
 * @param {Options} options
 * @param {string} inbox where those who play them send their ratings
 */
export async function sendRules(game, options, inbox) {
  offer("rules", await call("POST", "links/rules", { body: { game, options, inbox } }));
}

/**
 * @param {Blob} record
 * @param {boolean} solo it is a finished game of one person against bots, so could be a challenge
 */
export async function sendGame(record, solo) {
  const sheet = offer("game", await call("POST", "links/game", { body: record }));
  if (solo) sheet.querySelector(".share")?.after(actions(challengeButton(async () => record)));
}

/** @param {() => Promise<Blob>} record */
export function challengeButton(record) {
  const send = async () =>
    offer("challenge", await call("POST", "links/challenge", { body: await record() }));
  return button(t("ui.link.challenge"), send, { look: "small", icon: "flag" });
}

/**
 * @param {string} kind
 * @param {{code: string}} made
 */
function offer(kind, { code }) {
  const help = h("p", null, t(`ui.link.${kind}.help`));
  return openSheet(t(`ui.link.${kind}`), help, shareBox(`link/${code}`, { qr: false }));
}
