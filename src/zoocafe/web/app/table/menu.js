/** @import { Visit } from "./visit.js" */
import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { openSheet, whileOpen } from "../../kit/sheet.js";
import { t } from "../../kit/words.js";
import { houseRules } from "../home/house-rules.js";
import { untrainedNotes } from "../home/levels.js";
import { openClaim } from "../lobby/claiming.js";
import { moveSeatButton, openInvitation } from "../lobby/sharing.js";
import { namesOf, seatRow, youAmong } from "../people/seats.js";
import { preferences } from "../preferences.js";
import { onSite } from "../transport.js";
import { actions, button, livePart } from "../widgets.js";
import { waysOut } from "./others/leaving.js";
import { mayReplace, standInButton } from "./others/stand-ins.js";

/**
 * Who is at the table, what it plays by, the ways in and out, and the player's settings.
 * @param {Visit} visit
 */
export function openMenu(visit) {
  const seated = visit.seats.length > 0;
  const people = livePart(h("div"));
  const exits = livePart(h("div"));
  const sheet = openSheet(
    t("ui.menu"),
    people.element,
    h(
      "div",
      { class: "untrained muted" },
      untrainedNotes(visit.table).map((note) => h("p", null, note)),
    ),
    houseRules(visit.table),
    !onSite &&
      actions(
        button([icon("eye"), t("ui.share.watch")], () => openInvitation(visit), { look: "small" }),
        seated && moveSeatButton(visit),
        !seated && button(t("ui.claim"), () => openClaim(visit), { look: "small" }),
      ),
    exits.element,
    h("h3", null, t("ui.settings")),
    preferences(),
  );
  sheet.classList.add("menu");
  visit.follow(() => {
    const { seats, spectators, tally, status } = visit.table;
    people.update([seats, spectators, tally, status], () => company(visit));
    exits.update([status, visit.online], () => seated && status === "playing" && waysOut(visit));
  }, whileOpen(sheet));
}

/** @param {Visit} visit */
function company(visit) {
  const { seats, spectators, tally } = visit.table;
  const names = namesOf(seats, youAmong(visit.seats));
  const rows = seats.map((who, seat) =>
    seatRow(who, seat, { name: names[seat], you: visit.seats.includes(seat) }, [
      tally.some(Boolean) && h("span", { class: "chip" }, t("ui.tally", { wins: tally[seat] })),
      mayReplace(visit, seat) && standInButton(visit, seat),
    ]),
  );
  const watching = t("ui.spectators", { count: spectators });
  return [
    h("ul", { class: "seat-list" }, rows),
    spectators > 0 && h("p", { class: "muted spectators" }, icon("eye"), " ", watching),
  ];
}
