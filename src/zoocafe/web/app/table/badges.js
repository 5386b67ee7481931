/** @import { Seat } from "../types.js" */
import { h, refresh } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { glyph } from "../icons.js";
import { isAway, namesOf, presenceOf } from "../people/seats.js";

/** The name tags that a game's table places, kept up to date from here. */
export class Badges {
  /** @type {string[]} Changed in place, since the game's table holds on to it. */
  names = [];
  /** @type {{seat: number, element: HTMLElement}[]} */
  #made = [];
  /** @type {Seat[]} */
  #seats = [];
  /** @type {number[]} */
  #awaited = [];

  reset() {
    this.#made = [];
  }

  /** @param {number} seat */
  make(seat) {
    const element = h("span", { class: "seat-badge", "data-seat": seat });
    this.#made.push({ seat, element });
    this.#draw();
    return element;
  }

  /**
   * @param {Seat[]} seats
   * @param {number | null} you this device's only seat, which the whole screen calls "You"
   */
  setSeats(seats, you) {
    this.#seats = seats;
    this.names.splice(0, Infinity, ...namesOf(seats));
    if (you !== null) this.names[you] = t("ui.you");
    this.#draw();
  }

  /** @param {number[]} seats */
  setAwaited(seats) {
    this.#awaited = seats;
    this.#draw();
  }

  /**
   * Where a seat's name is on the screen.
   * @param {number} seat
   */
  placeOf(seat) {
    const tags = this.#made.filter((made) => made.seat === seat);
    return tags.map(({ element }) => element.getBoundingClientRect()).find((box) => box.width);
  }

  #draw() {
    for (const { seat, element } of this.#made) {
      const who = this.#seats[seat];
      const awaited = this.#awaited.includes(seat);
      const name = this.names[seat];
      const mark = who.bot || who.stand_in ? "bot" : isAway(who) ? "away" : null;
      const notes = [mark && presenceOf(who), awaited && t("ui.presence.awaited")].filter(Boolean);
      const title = [name, ...notes].join(t("list.comma"));
      element.title = title;
      element.classList.toggle("awaited", awaited);
      element.classList.toggle("away", isAway(who));
      refresh(element, title, () => [
        h("span", { class: "seat-mark" }, glyph(mark ?? "person")),
        h("bdi", null, name),
        h("span", { class: "visually-hidden" }, title.slice(name.length)),
      ]);
    }
  }
}
