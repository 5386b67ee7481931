/** @import { Visit } from "./visit.js" */
import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { openSheet } from "../../kit/sheet.js";
import { t } from "../../kit/words.js";
import { houseRules } from "../home/house-rules.js";
import { untrainedNotes } from "../home/levels.js";
import { openClaim } from "../lobby/claims.js";
import { moveSeatButton, openInvitation } from "../lobby/sharing.js";
import { preferences } from "../preferences.js";
import { isAway, namesOf, seatRow } from "../seats.js";
import { actions, button, livePart, whileOpen } from "../widgets.js";
import { standInButton } from "./company.js";

/**
 * Who is at the table, what it plays by, the ways in from elsewhere, and the player's settings.
 * @param {Visit} visit
 */
export function openMenu(visit) {
  const { result } = visit.table;
  const seated = visit.seats.length > 0;
  const people = livePart(h("div"));
  const sheet = openSheet(
    t("ui.menu"),
    people.element,
    h(
      "div",
      { class: "untrained muted" },
      untrainedNotes(visit.table).map((note) => h("p", null, note)),
    ),
    houseRules(visit.table),
    actions(
      button([icon("eye"), t("ui.share.watch")], () => openInvitation(visit), { look: "small" }),
      seated && moveSeatButton(visit),
      !seated && !result && button(t("ui.claim"), () => openClaim(visit), { look: "small" }),
    ),
    h("h3", null, t("ui.settings")),
    preferences(),
  );
  sheet.classList.add("menu");
  visit.follow(() => {
    const { seats, spectators, tally } = visit.table;
    people.update([seats, spectators, tally], () => company(visit));
  }, whileOpen(sheet));
}

/** @param {Visit} visit */
function company(visit) {
  const { seats, spectators, tally, result } = visit.table;
  const names = namesOf(seats);
  const rows = seats.map((who, seat) => {
    const replaceable = isAway(who) && !who.stand_in && !result && visit.seats.length > 0;
    return seatRow(who, seat, { name: names[seat], you: visit.seats.includes(seat) }, [
      tally.some(Boolean) && h("span", { class: "chip" }, t("ui.tally", { wins: tally[seat] })),
      replaceable && standInButton(visit, seat),
    ]);
  });
  const watching = t("ui.spectators", { count: spectators });
  return [
    h("ul", { class: "seat-list" }, rows),
    spectators > 0 && h("p", { class: "muted spectators" }, icon("eye"), " ", watching),
  ];
}
