/** Someone keeps the table waiting: warning them, calling a bot, and giving the seat back. */

/** @import { Seat } from "../../types.js" */
/** @import { Visit } from "../visit.js" */
import { h } from "../../../kit/dom.js";
import { openSheet } from "../../../kit/sheet.js";
import { sound } from "../../../kit/sound.js";
import { sentence, t } from "../../../kit/words.js";
import { insist } from "../../api.js";
import { isAway } from "../../people/seats.js";
import { actions, attempt, button, livePart } from "../../widgets.js";
import { Countdown } from "./countdown.js";

const RING_MS = 5000;

/** @param {Seat} who */
export function isWarned(who) {
  return typeof who.warning === "number";
}

/**
 * Whether this device may call a stand-in for a seat.
 * @param {Visit} visit
 * @param {number} seat
 */
export function mayReplace({ table, seats: mine }, seat) {
  const who = table.seats[seat];
  const member = mine.length > 0 || table.host;
  if (table.status !== "playing" || !member || mine.includes(seat) || who.stand_in) return false;
  return isAway(who) || Boolean(who.idle && !isWarned(who));
}

/**
 * Someone who is away gets a stand-in at once, and someone who is idle is warned first.
 * @param {Visit} visit
 * @param {number} seat
 */
export function standInButton(visit, seat) {
  const away = isAway(visit.table.seats[seat]);
  const ask = () => visit.ask("POST", `/seats/${seat}/stand-in`);
  const props = { look: "small", "data-key": `stand-in-${seat}` };
  const label = t(away ? "ui.stand_in" : "ui.idle.warn");
  return button(label, ask, { icon: away ? "bot" : "clock", ...props });
}

/**
 * This device's seats that pass a test.
 * @param {Visit} visit
 * @param {(who: Seat) => unknown} test
 */
export function ownSeats({ table, seats }, test) {
  return table.status === "playing" ? seats.filter((seat) => test(table.seats[seat])) : [];
}

/**
 * End the warnings and the stand-ins of this device's seats.
 * @param {Visit} visit
 */
async function sayHere(visit) {
  for (const seat of ownSeats(visit, (who) => who.stand_in || isWarned(who))) {
    const { token } = visit.feeds[visit.seats.indexOf(seat)];
    const send = () => visit.ask("DELETE", `/seats/${seat}/stand-in`, undefined, token);
    await insist(send, visit.signal);
  }
}

/**
 * @param {Visit} visit
 * @param {string} key
 * @param {number[]} seats
 */
export function aboutSeats(visit, key, seats) {
  return sentence({ key, values: { seats } }, visit.audience);
}

/**
 * While a seat of this device is warned, ask above everything else whether anyone is there.
 * @param {Visit} visit
 * @param {AbortSignal} signal
 */
export function heedWarnings(visit, signal) {
  const clock = new Countdown();
  /** @type {HTMLDialogElement | undefined} */
  let sheet;

  /** @param {number[]} warned */
  function ask(warned) {
    const props = { look: "primary", autofocus: true };
    const opened = openSheet(
      t("ui.idle.title"),
      h("p", { id: "idle-why" }, aboutSeats(visit, "ui.idle.why", warned)),
      clock.element,
      actions(button(t("ui.idle.here"), () => opened.close(), props)),
    );
    opened.classList.add("idle-warning");
    opened.setAttribute("role", "alertdialog");
    opened.setAttribute("aria-describedby", "idle-why");
    sound("turn");
    const ringing = setInterval(() => sound("turn"), RING_MS);
    // Closing it in any way shows that someone is there.
    opened.addEventListener("close", () => {
      clearInterval(ringing);
      if (!signal.aborted && sheet === opened) void attempt(() => sayHere(visit));
    });
    return opened;
  }

  function update() {
    const warned = signal.aborted ? [] : ownSeats(visit, isWarned);
    const seconds = Math.min(...warned.map((seat) => visit.table.seats[seat].warning ?? 0));
    clock.runTo(warned.length ? visit.feeds[0].heardAt + seconds * 1000 : null);
    if (warned.length) sheet ??= ask(warned);
    else {
      sheet?.close();
      sheet = undefined;
    }
  }
  visit.follow(update, signal);
  signal.addEventListener("abort", update);
}

/**
 * Says that a bot is playing a seat of this device, and offers the seat back.
 * @param {Visit} visit
 * @param {AbortSignal} signal
 */
export function stoodInNotice(visit, signal) {
  const part = livePart(h("div", { role: "alert" }));
  const card = (/** @type {number[]} */ seats) =>
    h(
      "div",
      { class: "request" },
      h("b", null, aboutSeats(visit, "ui.stand_in.yours", seats)),
      actions(button(t("ui.stand_in.back"), () => sayHere(visit), { look: "small primary" })),
    );
  visit.follow(() => {
    const seats = ownSeats(visit, (who) => who.stand_in);
    part.update(seats, () => seats.length > 0 && card(seats));
  }, signal);
  return part.element;
}
