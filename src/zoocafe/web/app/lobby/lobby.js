/** A table before its game starts: the invitation, the seats and the host's controls. */

/** @import { Seat, TableSettings } from "../types.js" */
/** @import { Visit } from "../table/visit.js" */
import { h } from "../../kit/dom.js";
import { sound } from "../../kit/sound.js";
import { t } from "../../kit/words.js";
import { dropdown, form, nameInput, submitButton } from "../forms.js";
import {
  firstField,
  hintsField,
  houseRules,
  optionFields,
  playersField,
  timerField,
} from "../home/house-rules.js";
import { botChoices, untrainedNotes, usualLevel } from "../home/levels.js";
import { sitDown } from "../home/start.js";
import { coverOf, page, titleOf } from "../page.js";
import { go, redraw } from "../router.js";
import { openRules } from "../rules.js";
import { avatar, isPerson, namesOf, seatRow } from "../seats.js";
import { forgetTable, remember } from "../store.js";
import { alerts } from "../table/company.js";
import { actions, announce, button, livePart, mount } from "../widgets.js";
import { askAtTheDoor, openClaim } from "./claims.js";
import { moveSeatButton, shareBox } from "./sharing.js";

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {Visit} visit
 */
export function showLobby(root, signal, visit) {
  const { game } = visit.table;
  const seated = visit.seats.length > 0;
  const door = livePart(h("div"));
  const seatList = livePart(h("ul", { class: "seat-list" }));
  const untrained = livePart(h("div", { class: "untrained muted" }));
  const rules = livePart(h("div"));
  const start = livePart(h("div", { class: "lobby-start" }));
  let people = peopleAt(visit);

  function update() {
    const { seats, settings, host, host_away } = visit.table;
    const arrivals = peopleAt(visit).filter((name) => !people.includes(name));
    people = peopleAt(visit);
    if (arrivals.length) sound("good");
    announce(...arrivals.map((name) => t("ui.lobby.arrived", { name })));
    const names = namesOf(seats);
    const empty = seats.filter((who) => who.open).length;
    if (!seated) door.update(empty > 0, () => doorway(visit, empty > 0));
    seatList.update([seats, host], () =>
      seats.map((who, seat) => {
        const called = { name: names[seat], you: visit.seats.includes(seat) };
        return seatRow(who, seat, called, host && seatControl(visit, who, seat, called.name));
      }),
    );
    const notes = untrainedNotes(visit.table);
    untrained.update(notes, () => notes.map((note) => h("p", null, note)));
    rules.update([settings, host, names], () =>
      host ? hostControls(visit) : houseRules(visit.table),
    );
    start.update([seats, host, host_away], () => starter(visit, empty));
  }

  const heading = [
    h("p", { class: "eyebrow" }, t(seated ? "ui.lobby" : "ui.lobby.invited")),
    h("h1", null, titleOf(game)),
    button(t("ui.rules"), () => openRules(game, visit.table.settings.options), {
      look: "small",
      icon: "book",
    }),
  ];
  const invitation = [
    h("p", { class: "muted" }, t("ui.lobby.invite.help")),
    shareBox(`table/${visit.id}`),
  ];
  const leave =
    seated &&
    !visit.table.host &&
    button(t("ui.lobby.leave"), () => leaveLobby(visit), { look: "small" });
  mount(
    root,
    titleOf(game),
    page(
      "lobby",
      h("div", { class: "table-alerts" }, alerts(visit, signal)),
      h("div", { class: "banner" }, coverOf(game), h("div", null, heading)),
      seated ? panel("invite", invitation) : panel("join", door.element),
      panel(
        "seats",
        seatList.element,
        untrained.element,
        seated && actions(moveSeatButton(visit), leave),
      ),
      panel("rules", rules.element),
      seated && start.element,
    ),
  );
  visit.follow(update, signal);
  askAtTheDoor(visit, signal);
}

/** @param {Visit} visit */
function peopleAt({ table }) {
  return namesOf(table.seats).filter((_, seat) => isPerson(table.seats[seat]));
}

/**
 * @param {string} name
 * @param {import("../../kit/dom.js").Child[]} children
 */
function panel(name, ...children) {
  const heading = h("h2", null, t(`ui.lobby.${name}`));
  return h("section", { class: `panel lobby-${name}` }, heading, ...children);
}

/**
 * @param {Visit} visit
 * @param {boolean} room
 */
function doorway(visit, room) {
  const name = nameInput({ required: true, pattern: ".*\\S.*", enterkeyhint: "go" });
  async function join() {
    await sitDown(visit.id, name.value, visit.hostToken);
    remember("name", name.value.trim());
    await redraw();
  }
  return [
    room
      ? form("join", join, name, submitButton(t("ui.lobby.sit")))
      : h("p", null, t("ui.lobby.full")),
    button(t("ui.lobby.sat_before"), () => openClaim(visit), { look: "quiet small textual" }),
  ];
}

/** @param {Visit} visit */
async function leaveLobby(visit) {
  // Leave first, or the server's goodbye to the socket would read as being sent away.
  await go("");
  await visit.ask("DELETE", `/seats/${visit.seats[0]}`);
  forgetTable(visit.id);
  await redraw();
}

/**
 * @param {Visit} visit
 * @param {Seat} who
 * @param {number} seat
 * @param {string} name
 */
function seatControl(visit, who, seat, name) {
  const change = (/** @type {string} */ occupant) =>
    visit.askAsHost("PUT", `/seats/${seat}`, { occupant });
  const key = `seat-${seat}`;
  if (visit.seats.includes(seat)) return null;
  if (isPerson(who)) {
    const props = { "data-key": key, "aria-label": t("ui.lobby.remove.named", { name }) };
    return button(t("ui.lobby.remove"), () => change("open"), { look: "small", ...props });
  }
  const bots = botChoices(who.bot);
  const label = t("ui.seat.n", { number: seat + 1 });
  const value = who.bot ?? "open";
  return dropdown({
    key,
    label,
    choices: [["open", t("ui.lobby.friend")], ...bots],
    value,
    change,
  });
}

/** @param {Visit} visit */
function hostControls(visit) {
  const { game, seats, settings } = visit.table;
  const change = (/** @type {Partial<TableSettings> | {players: number}} */ changes) =>
    visit.askAsHost("PATCH", "", changes);
  return [
    playersField(game, seats.length, (players) => change({ players })),
    firstField(namesOf(seats), settings, change),
    timerField(settings, change),
    hintsField(settings, change),
    optionFields(game, settings, change),
  ];
}

/**
 * @param {Visit} visit
 * @param {number} count of empty seats
 */
function starter(visit, count) {
  const { host, host_away, seats } = visit.table;
  const waiting = count ? t("ui.lobby.waiting", { count }) : null;
  const status = (/** @type {string} */ text) =>
    h("p", null, h("span", { class: "lobby-faces" }, seats.map(avatar)), text);
  if (!host && (count || !host_away)) return status(waiting ?? t("ui.lobby.host_starts"));
  async function start() {
    for (const seat of seats.keys()) {
      const body = { occupant: usualLevel() };
      if (visit.table.seats[seat].open) await visit.askAsHost("PUT", `/seats/${seat}`, body);
    }
    await visit.askAsHost("POST", "/start");
  }
  const props = { look: count ? "" : "primary", "data-key": "start" };
  return [
    status(waiting ?? t("ui.lobby.ready")),
    button(t(count ? "ui.lobby.start_with_bots" : "ui.setup.start"), start, props),
  ];
}
