/** Saying yes or no to someone who asks for a lost seat back. */

/** @import { Visit } from "../table/visit.js" */
import { h } from "../../kit/dom.js";
import { sound } from "../../kit/sound.js";
import { t } from "../../kit/words.js";
import { floating } from "../floating.js";
import { isAway, namesOf } from "../people/seats.js";
import { actions, button, livePart } from "../widgets.js";

/**
 * The requests that any seat of this device may answer.
 * @param {Visit} visit
 * @param {AbortSignal} signal
 */
export function claimRequests(visit, signal) {
  const part = livePart(h("div", { role: "alert" }));

  /** @param {{claim: string, seat: number, token?: string}} request */
  function card({ claim, seat, token }) {
    const { seats } = visit.table;
    const answer = (/** @type {boolean} */ approve) => () =>
      visit.table.host
        ? visit.askAsHost("POST", `/claims/${claim}`, { approve })
        : visit.ask("POST", `/claims/${claim}`, { approve }, token);
    const caution = isAway(seats[seat]) ? "ui.claim.check" : "ui.claim.still_here";
    return h(
      "div",
      { class: "request" },
      h("b", null, t("ui.claim.request", { name: namesOf(seats)[seat] })),
      h("small", null, t(visit.seats.includes(seat) ? "ui.claim.yours" : caution)),
      actions(
        button(t("ui.claim.refuse"), answer(false), { look: "small" }),
        button(t("ui.claim.approve"), answer(true), { look: "small primary" }),
      ),
    );
  }

  let known = 0;
  visit.follow(() => {
    const all = visit.feeds.flatMap(({ latest, token }) =>
      (latest?.claims ?? []).map((request) => ({ ...request, token })),
    );
    const claims = [...new Map(all.map((request) => [request.claim, request])).values()];
    if (claims.length > known) sound("reveal");
    known = claims.length;
    const away = claims.map(({ seat }) => isAway(visit.table.seats[seat]));
    part.update([claims, away], () => claims.map(card));
  }, signal);
  return floating(part.element, signal);
}
