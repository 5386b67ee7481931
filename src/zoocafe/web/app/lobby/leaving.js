/** The ways out of a lobby. */

/** @import { Visit } from "../table/visit.js" */
import { t } from "../../kit/words.js";
import { isPerson, namesOf } from "../seats.js";
import { askFirst, button } from "../widgets.js";

/**
 * The name of whoever would host next.
 * @param {Visit} visit
 */
export function firstGuest({ table: { seats }, seats: mine }) {
  return namesOf(seats).find((_, seat) => isPerson(seats[seat]) && !mine.includes(seat));
}

/** @param {Visit} visit */
export function waysOut(visit) {
  const { host } = visit.table;
  const name = firstGuest(visit);
  const look = "small";
  const leave = { yes: t("ui.lobby.leave.yes"), act: () => visit.leave() };
  const close = { yes: t("ui.lobby.close.yes"), act: () => visit.close() };
  const askToLeave = () => askFirst(t("ui.lobby.leave"), t("ui.lobby.leave.help", { name }), leave);
  const askToClose = () => askFirst(t("ui.lobby.close"), t("ui.lobby.close.help"), close);
  if (!host) return visit.seats.length > 0 && button(t("ui.lobby.leave"), leave.act, { look });
  return [
    name !== undefined && button(t("ui.lobby.leave"), askToLeave, { look, "data-key": "leave" }),
    button(t("ui.lobby.close"), askToClose, { look, "data-key": "close" }),
  ];
}
