/** Playing with people elsewhere: reactions, stand-ins, and news of the connection. */

/** @import { Badges } from "./badges.js" */
/** @import { Visit } from "./visit.js" */
import { h } from "../../kit/dom.js";
import { openSheet } from "../../kit/sheet.js";
import { sound } from "../../kit/sound.js";
import { t } from "../../kit/words.js";
import { glyph } from "../icons.js";
import { claimRequests } from "../lobby/claims.js";
import { announce, button, explain, iconButton, livePart } from "../widgets.js";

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
 * @param {Visit} visit
 * @param {number} seat
 */
export function standInButton(visit, seat) {
  const ask = () => visit.ask("POST", `/seats/${seat}/stand-in`);
  const props = { look: "small", "data-key": `stand-in-${seat}` };
  return button(t("ui.stand_in"), ask, { icon: "bot", ...props });
}

/**
 * What can't wait: a lost connection, and anyone asking for a seat back.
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
  return [connection.element, claimRequests(visit, signal)];
}
