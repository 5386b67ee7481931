/** A table before its game starts: the invitation, the seats and the host's controls. */

/** @import { Seat } from "../types.js" */
/** @import { Visit } from "../table/visit.js" */
import { h } from "../../kit/dom.js";
import { sound } from "../../kit/sound.js";
import { t } from "../../kit/words.js";
import { knownTable, remember } from "../device/store.js";
import { choiceField, dropdown, form, nameInput, submitButton } from "../forms.js";
import { houseRules, lobbyChoices } from "../home/house-rules.js";
import { botChoices, untrainedNotes, usualLevel } from "../home/levels.js";
import { optionsForm } from "../home/options-form.js";
import { coverOf, page, titleOf } from "../page.js";
import { takeSeat } from "../people/seating.js";
import { avatar, isPerson, namesOf, seatRow } from "../people/seats.js";
import { redraw } from "../router.js";
import { openRules } from "../rules.js";
import { alerts } from "../table/others/company.js";
import { announce, askFirst, button, livePart, mount, reasonOf, toast } from "../widgets.js";
import { openClaim } from "./claiming.js";
import { liveControls } from "./controls.js";
import { askAtTheDoor } from "./door.js";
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
  const seatList = seatRows(visit);
  const untrained = livePart(h("div", { class: "untrained muted" }));
  const rules = livePart(h("div"));
  const start = livePart(h("div", { class: "lobby-start" }));
  const exits = livePart(h("div", { class: "actions" }));
  const field = liveControls(choiceField);
  const change = (/** @type {object} */ changes) => visit.askAsHost("PATCH", "", changes);
  const options = optionsForm(game, {
    change: (option) => change({ change_options: option }),
    replace: (all) => change({ options: all }),
  });
  let people = peopleAt(visit);
  let hosting = visit.table.host;

  function update() {
    const { seats, settings, host, host_away } = visit.table;
    const arrivals = peopleAt(visit).filter((name) => !people.includes(name));
    people = peopleAt(visit);
    if (arrivals.length) sound("good");
    announce(...arrivals.map((name) => t("ui.lobby.arrived", { name })));
    if (host && !hosting) toast(t("ui.lobby.you_host"));
    hosting = host;
    const empty = seats.filter((who) => who.open).length;
    if (!seated) door.update(empty > 0, () => doorway(visit, empty > 0));
    seatList.update();
    const notes = untrainedNotes(visit.table);
    untrained.update(notes, () => notes.map((note) => h("p", null, note)));
    const fields = host && lobbyChoices(visit.table, change).map(field);
    if (host) options.show(settings.options);
    rules.update(host || [settings, seats], () =>
      fields ? [...fields, options.named, options.plain, options.ideas] : houseRules(visit.table),
    );
    exits.update([host, firstGuest(visit)], () => [
      seated && moveSeatButton(visit),
      waysOut(visit),
    ]);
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
  mount(
    root,
    titleOf(game),
    page(
      "lobby",
      h("div", { class: "table-alerts" }, alerts(visit, signal)),
      h("div", { class: "banner" }, coverOf(game), h("div", null, heading)),
      seated ? panel("invite", invitation) : panel("join", door.element),
      panel("seats", seatList.element, untrained.element, exits.element),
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
    // Another tab may have sat down a moment ago.
    if (!knownTable(visit.id).tokens.length) await takeSeat(visit.id, name.value, visit.signal);
    remember("name", name.value.trim());
    await redraw();
  }
  const { ended } = knownTable(visit.id);
  return [
    ended && h("p", { class: "lobby-ended", role: "alert" }, reasonOf(ended)),
    room
      ? form("join", join, name, submitButton(t("ui.lobby.sit")))
      : h("p", null, t("ui.lobby.full")),
    button(t("ui.lobby.sat_before"), () => openClaim(visit), { look: "quiet small textual" }),
  ];
}

/**
 * The list of seats. A row is drawn again only when it changes, so the others' menus stay open.
 * @param {Visit} visit
 */
function seatRows(visit) {
  const element = h("ul", { class: "seat-list" });
  const menu = liveControls(dropdown);
  /** @type {ReturnType<typeof livePart>[]} */
  const rows = [];

  /**
   * @param {Seat} who
   * @param {number} seat
   * @param {string} name
   */
  function control(who, seat, name) {
    const change = (/** @type {string} */ occupant) =>
      visit.askAsHost("PUT", `/seats/${seat}`, { occupant });
    const key = `seat-${seat}`;
    if (!visit.table.host || visit.seats.includes(seat)) return null;
    if (isPerson(who)) {
      const props = { "data-key": key, "aria-label": t("ui.lobby.remove.named", { name }) };
      return button(t("ui.lobby.remove"), () => change("open"), { look: "small", ...props });
    }
    return menu({
      key,
      label: t("ui.seat.n", { number: seat + 1 }),
      choices: [["open", t("ui.lobby.friend")], ...botChoices(who.bot)],
      value: who.bot ?? "open",
      change,
    });
  }

  function update() {
    const { seats, host } = visit.table;
    for (const row of rows.splice(seats.length)) row.element.remove();
    for (const [seat, name] of namesOf(seats).entries()) {
      rows[seat] ??= livePart(element.appendChild(h("li", { class: "seat-row" })));
      const who = seats[seat];
      const called = { name, you: visit.seats.includes(seat) };
      const controls = control(who, seat, name);
      rows[seat].update([who, called, host], () => [
        ...seatRow(who, seat, called, null).childNodes,
        controls,
      ]);
    }
  }

  return { element, update };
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
  if (!host && !host_away) return status(waiting ?? t("ui.lobby.host_starts"));
  if (!host) {
    const takeOver = () => visit.ask("POST", "/host");
    const props = { look: "primary", "data-key": "start" };
    return [status(t("ui.lobby.host_away")), button(t("ui.lobby.take_over"), takeOver, props)];
  }
  async function start() {
    await visit.hostsRequests;
    for (const seat of visit.table.seats.keys()) {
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

/**
 * The name of whoever would host next.
 * @param {Visit} visit
 */
function firstGuest({ table: { seats }, seats: mine }) {
  return namesOf(seats).find((_, seat) => isPerson(seats[seat]) && !mine.includes(seat));
}

/** @param {Visit} visit */
function waysOut(visit) {
  const { host } = visit.table;
  const name = firstGuest(visit);
  const look = "small";
  const leave = { yes: t("ui.lobby.leave.yes"), act: () => visit.leave() };
  const close = { yes: t("ui.lobby.close.yes"), act: () => visit.close() };
  const askToLeave = () => askFirst(t("ui.lobby.leave"), t("ui.lobby.leave.help", { name }), leave);
  const askToClose = () => askFirst(t("ui.lobby.close"), t("ui.lobby.close.help"), close);
  if (!host) return visit.seats.length > 0 && button(t("ui.lobby.leave"), leave.act, { look });
  return [
    name !== undefined && button(t("ui.lobby.leave"), askToLeave, { look, "data-key": "leave" }),
    button(t("ui.lobby.close"), askToClose, { look, "data-key": "close" }),
  ];
}
