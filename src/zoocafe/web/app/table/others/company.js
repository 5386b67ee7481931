/** Playing with people elsewhere: reactions, and news of the people and the connection. */

/** @import { Seat } from "../../types.js" */
/** @import { Badges } from "../badges.js" */
/** @import { Visit } from "../visit.js" */
import { h } from "../../../kit/dom.js";
import { openSheet } from "../../../kit/sheet.js";
import { sound } from "../../../kit/sound.js";
import { sentence, t } from "../../../kit/words.js";
import { glyph } from "../../icons.js";
import { claimRequests } from "../../lobby/claims.js";
import { announce, button, explain, iconButton, livePart, toast } from "../../widgets.js";
import { abandonVote } from "./leaving.js";
import { stoodInNotice } from "./stand-ins.js";

const REACTIONS = /** @type {const} */ (["hello", "nice", "wow", "oops", "thinking", "thanks"]);
const BUBBLE_MS = 3200;

/**
 * @param {Visit} visit
 * @param {() => string | undefined} token of the seat that is looking at the screen
 */
export function reactionButton(visit, token) {
  function open() {
    const choices = REACTIONS.map((reaction) => {
      const send = async () => {
        sheet.close();
        await visit.ask("POST", "/reactions", { reaction }, token());
      };
      return button(t(`ui.reaction.${reaction}`), send, { icon: reaction });
    });
    const sheet = openSheet(t("ui.reaction"), h("div", { class: "reactions" }, choices));
  }
  return iconButton("smile", t("ui.reaction"), open);
}

/**
 * @param {Visit} visit
 * @param {Badges} badges
 * @param {AbortSignal} signal
 */
export function showReactions(visit, badges, signal) {
  /** @param {Event} event */
  function show(event) {
    const { seat, reaction } = /** @type {CustomEvent} */ (event).detail;
    const hinted = reaction === "hint";
    if (hinted ? visit.seats.includes(seat) : !REACTIONS.includes(reaction)) return;
    const words = t(hinted ? "ui.hint.taken" : `ui.reaction.${reaction}`);
    const place = badges.placeOf(seat);
    announce(t("ui.labelled", { label: badges.names[seat], value: words }));
    document.querySelector(`.bubble[data-seat="${seat}"]`)?.remove();
    if (!place) return;
    const props = { class: "bubble", "data-seat": seat, "aria-hidden": true };
    const bubble = h("div", props, glyph(reaction), words);
    document.body.append(bubble);
    const left = Math.max(4, Math.min(place.left, innerWidth - bubble.offsetWidth - 4));
    bubble.style.left = `${left}px`;
    bubble.style.top = `${place.top - bubble.offsetHeight - 6}px`;
    bubble.style.setProperty("--tail", `${place.left - left + 12}px`);
    sound("tap");
    setTimeout(() => bubble.remove(), BUBBLE_MS);
  }
  visit.addEventListener("reaction", show, { signal });
}

/**
 * The urgent notices: a lost connection, and whatever needs an answer.
 * @param {Visit} visit
 * @param {AbortSignal} signal
 */
export function alerts(visit, signal) {
  const connection = livePart(h("div", { role: "status" }));
  visit.follow(() => {
    const { trouble } = visit;
    const why = trouble && (trouble.status ? explain(trouble) : t("ui.reconnecting"));
    connection.update(why, () => why && h("p", { class: "offline" }, glyph("away"), why));
  }, signal);
  const asks = [stoodInNotice, abandonVote, claimRequests].map((part) => part(visit, signal));
  return [connection.element, ...asks];
}

/**
 * Tell everyone when someone leaves, runs out of time, gets a stand-in or comes back.
 * @param {Visit} visit
 * @param {Badges} badges
 * @param {AbortSignal} signal
 */
export function tellOfChanges(visit, badges, signal) {
  let before = visit.table;
  visit.follow(() => {
    const { seats, autoplayed, status } = visit.table;
    /** @type {(key: string, seat: number) => string} */
    const line = (key, seat) => sentence({ key, values: { seat } }, badges);
    const playing = status === "playing";
    const people = seats.flatMap(({ left, stand_in }, seat) => {
      const was = before.seats[seat];
      if (left && !was.left) return line(playing ? "ui.left.news" : "ui.left.news.after", seat);
      if (!playing || stand_in === was.stand_in || visit.seats.includes(seat)) return [];
      return line(stand_in ? "ui.stand_in.began" : "ui.stand_in.ended", seat);
    });
    const late = autoplayed
      .slice(before.autoplayed.length)
      .flatMap(({ cause, seat }) => (cause === "timer" ? line("ui.autoplayed.news", seat) : []));
    const voting = (/** @type {Seat[]} */ all) => all.some((who) => who.abandon);
    const declined = playing && voting(before.seats) && !voting(seats);
    const news = [...people, ...new Set(late), ...(declined ? [t("ui.abandon.off")] : [])];
    before = visit.table;
    if (news.length) toast(news.join(t("coach.between")));
  }, signal);
}
