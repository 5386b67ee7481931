/** @import { Seat } from "../types.js" */
import { h } from "../../kit/dom.js";
import { hasWord, t } from "../../kit/words.js";
import { glyph } from "../icons.js";
import { graphemes, isBlank, lookAlike } from "./look-alikes.js";

/** A seat's number goes in front of a name, where a narrow tag can't cut it off. */
const NUMBERS = "①②③④⑤⑥⑦⑧";

/**
 * What each seat is called, and no two alike. Bots have a name in each language. A typed name that
 * could be taken for another seat's, or for "You", gets its seat's number.
 * @param {Seat[]} seats
 * @param {number | null} [you] the reader's seat, which is "You" if it has no name
 */
export function namesOf(seats, you = null) {
  const typed = seats.map(typedName);
  const given = seats.map((who, seat) =>
    isBot(who) ? t(`ui.bot.name.${seat}`) : t("ui.player", { number: seat + 1 }),
  );
  const numbered = typed.map((name, seat) => `${NUMBERS[seat]} ${name}`);
  return typed.map((name, seat) => {
    if (!name) return seat === you ? t("ui.you") : given[seat];
    const rivals = typed.flatMap((other, at) => {
      if (at === seat || seats[at].open) return [];
      return other ? [numbered[at], ...(at < seat ? [other] : [])] : [given[at]];
    });
    return [t("ui.you"), ...rivals].some((rival) => lookAlike(name, rival)) ? numbered[seat] : name;
  });
}

/**
 * The name that a person typed, if any of it can be seen. It can't turn the text around it.
 * @param {Seat} who
 */
function typedName(who) {
  const name = isBot(who) ? "" : (who.name ?? "");
  return isBlank(name) ? "" : name.replace(/\p{Bidi_Control}/gu, "").trim();
}

/**
 * "You" is someone only while a device has one seat.
 * @param {number[]} mine
 */
export function youAmong(mine) {
  return mine.length === 1 ? mine[0] : null;
}

/** @param {string} bot such as "search", or "search:300" */
export function levelOf(bot) {
  const key = `level.${bot.split(":")[0]}`;
  return t("ui.bot.labelled", { level: hasWord(key) ? t(key) : bot });
}

/**
 * A seat's colour, with its initial.
 * @param {Seat} who
 * @param {number} seat
 */
export function avatar(who, seat) {
  const initial = graphemes(typedName(who))[0]?.toUpperCase() ?? glyph("person");
  const mark = isBot(who) ? glyph("bot") : who.open ? glyph("plus") : initial;
  const props = { class: ["avatar", who.open && "open"], "data-seat": seat, "aria-hidden": true };
  return h("span", props, mark);
}

/**
 * Whether a seat is a bot's own, and not one that a bot finishes for a person who left.
 * @param {Seat} who
 */
function isBot(who) {
  return Boolean(who.bot) && !who.left;
}

/** @param {Seat} who */
export function isPerson(who) {
  return !who.bot && !who.open;
}

/** @param {Seat} who */
export function isAway(who) {
  return isPerson(who) && who.connected === false;
}

/**
 * A few words on who is in a seat.
 * @param {Seat} who
 */
export function presenceOf(who) {
  if (who.left) return t("ui.left.presence");
  if (who.bot) return levelOf(who.bot);
  if (who.stand_in) return t(isAway(who) ? "ui.presence.stand_in" : "ui.stand_in.presence");
  return t(isAway(who) ? "ui.presence.away" : "ui.presence.here");
}

/**
 * One line in a list of seats.
 * @param {Seat} who
 * @param {number} seat
 * @param {{name: string, you: boolean}} called
 * @param {import("../../kit/dom.js").Child} controls
 */
export function seatRow(who, seat, { name, you }, controls) {
  const marks = [you && name !== t("ui.you") && t("ui.you"), who.host && t("ui.host")];
  const chips = marks.map((mark) => mark && h("span", { class: "chip" }, mark));
  const state = { class: "presence", "data-here": isPerson(who) ? String(!isAway(who)) : null };
  const words = who.open
    ? h("span", { class: "muted" }, t("ui.seat.waiting"))
    : [h("b", null, h("bdi", null, name), chips), h("small", state, presenceOf(who))];
  const about = h("div", { class: "seat-words" }, words);
  return h("li", { class: "seat-row" }, avatar(who, seat), about, controls);
}
