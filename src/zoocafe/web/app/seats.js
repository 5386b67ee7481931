/** @import { Seat } from "./types.js" */
import { h } from "../kit/dom.js";
import { hasWord, t } from "../kit/words.js";
import { glyph } from "./icons.js";

/**
 * What each seat is called. Bots have a name in each language, and namesakes are told apart.
 * @param {Seat[]} seats
 */
export function namesOf(seats) {
  const names = seats.map(({ name, bot }, seat) =>
    bot ? t(`ui.bot.name.${seat}`) : name || t("ui.player", { number: seat + 1 }),
  );
  return names.map((name, seat) => {
    const earlier = names.slice(0, seat).filter((other) => other === name).length;
    return earlier ? `${name} (${earlier + 1})` : name;
  });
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
  const initial = [...(who.name ?? "")][0]?.toUpperCase() ?? glyph("person");
  const mark = who.bot ? glyph("bot") : who.open ? glyph("plus") : initial;
  const props = { class: ["avatar", who.open && "open"], "data-seat": seat, "aria-hidden": true };
  return h("span", props, mark);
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
  if (who.bot) return levelOf(who.bot);
  if (who.stand_in) return t("ui.presence.stand_in");
  return t(isAway(who) ? "ui.presence.away" : "ui.presence.here");
}

/**
 * One line in a list of seats.
 * @param {Seat} who
 * @param {number} seat
 * @param {{name: string, you: boolean}} called
 * @param {import("../kit/dom.js").Child} controls
 */
export function seatRow(who, seat, { name, you }, controls) {
  const marks = [you && t("ui.you"), who.host && t("ui.host")];
  const chips = marks.map((mark) => mark && h("span", { class: "chip" }, mark));
  const state = { class: "presence", "data-here": isPerson(who) ? String(!isAway(who)) : null };
  const words = who.open
    ? h("span", { class: "muted" }, t("ui.seat.waiting"))
    : [h("b", null, h("bdi", null, name), chips), h("small", state, presenceOf(who))];
  const about = h("div", { class: "seat-words" }, words);
  return h("li", { class: "seat-row" }, avatar(who, seat), about, controls);
}
