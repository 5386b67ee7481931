/** Taking a move back, against bots. The game goes on at a new table, which replaces this one. */

/** @import { Visit } from "./visit.js" */
import { t } from "../../kit/words.js";
import { addTokens, forgetTable, knownTable, noteTable } from "../device/store.js";
import { go } from "../router.js";
import { askFirst, iconButton } from "../widgets.js";

/** @param {Visit} visit */
export function takeBackButton(visit) {
  const act = () => visit.ask("POST", "/take-back");
  const label = t("ui.take_back");
  return iconButton("undo", label, () => {
    if (visit.table.practice) return act();
    return askFirst(label, t("ui.take_back.help"), { yes: t("ui.take_back.yes"), act });
  });
}

/**
 * Every page that shows a replaced table moves on, in whichever tab the move was taken back.
 * @param {Visit} visit
 * @param {string} table
 */
export function moveOn({ id, tokens, hostToken }, table) {
  if (tokens.length) {
    noteTable(table, { hostToken, briefed: knownTable(id).briefed });
    addTokens(table, tokens);
  }
  const going = go(`table/${table}`, { replace: true });
  forgetTable(id);
  return going;
}
