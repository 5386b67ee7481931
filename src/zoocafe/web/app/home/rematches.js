/** Telling a player of a rematch, wherever in the app they are. */

/** @import { Listed } from "../device/store.js" */
import { h } from "../../kit/dom.js";
import { sound } from "../../kit/sound.js";
import { t } from "../../kit/words.js";
import { isFinished, knownTables, onTables } from "../device/store.js";
import { floating } from "../floating.js";
import { titleOf } from "../page.js";
import { leaveTable } from "../people/seating.js";
import { isPerson, namesOf } from "../people/seats.js";
import { shownPath } from "../router.js";
import { actions, askFirst, button, link, livePart } from "../widgets.js";
import { trackTables } from "./tracker.js";

export function announceRematches() {
  const part = livePart(h("div", { class: "rematch-call", role: "alert" }));
  /** @type {Set<string>} */
  const putOff = new Set();
  /** @type {Set<string>} */
  const chimed = new Set();

  /** @param {Listed} table */
  function card({ id, glance: { game, seats, mine } }) {
    const friends = namesOf(seats).filter((_, n) => isPerson(seats[n]) && !mine.includes(n));
    const decline = () =>
      askFirst(t("ui.invited.decline.title"), t("ui.invited.decline.help"), {
        yes: t("ui.invited.decline.yes"),
        act: () => leaveTable(id),
      });
    const later = () => putOff.add(id) && draw();
    return h(
      "div",
      { class: "request" },
      h("b", null, t("ui.invited")),
      h("small", null, [titleOf(game), ...friends].join(" · ")),
      actions(
        button(t("ui.invited.later"), later, { look: "small" }),
        button(t("ui.invited.decline"), decline, { look: "small" }),
        link(t("ui.invited.join"), `table/${id}`, { look: "small primary" }),
      ),
    );
  }

  function draw() {
    const [screen, shown] = shownPath();
    // The last game's own screen offers its rematch.
    const isShown = (/** @type {string} */ id) => screen === "table" && shown === id;
    const table = knownTables().find(
      ({ id, invitedFrom, glance }) =>
        invitedFrom && !isFinished(glance) && !putOff.has(id) && ![id, invitedFrom].some(isShown),
    );
    if (table && !chimed.has(table.id)) sound("reveal");
    if (table) chimed.add(table.id);
    part.update([table?.id, t("ui.invited")], () => table && card(table));
  }

  document.body.append(floating(part.element));
  onTables(draw);
  addEventListener("screenchange", draw);
  draw();
  trackTables();
}
