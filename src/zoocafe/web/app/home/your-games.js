/** The tables that this browser has sat at. */

/** @import { Glance, KnownTable } from "../store.js" */
import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { settings } from "../../kit/settings.js";
import { openSheet } from "../../kit/sheet.js";
import { sentence, t } from "../../kit/words.js";
import { call } from "../api.js";
import { catalogue } from "../catalogue.js";
import { coverOf, titleOf } from "../page.js";
import { isPerson, namesOf, youAmong } from "../seats.js";
import { forgetTable, knownTable, knownTables, noteGlance } from "../store.js";
import { actions, button, link, livePart } from "../widgets.js";

const SHOWN_AT_FIRST = 4;
const MOST_REFRESHED = 8;

/** @typedef {KnownTable & {glance: Glance}} Listed */

/**
 * The one game most likely wanted now, for the top of the page; and lists of the others.
 * @param {AbortSignal} signal
 */
export function yourGames(signal) {
  const top = livePart(h("div", { class: "resume" }));
  const part = livePart(h("div", { class: "your-games" }));
  /** @type {string[]} */
  const expanded = [];
  const listed = () => knownTables().filter(({ glance }) => glance.game in catalogue.games);

  /**
   * @param {string} kind
   * @param {Listed[]} tables
   */
  function section(kind, tables) {
    const shown = expanded.includes(kind) ? tables : tables.slice(0, SHOWN_AT_FIRST);
    const expand = () => expanded.push(kind) && draw();
    const more = t("ui.games.all", { count: tables.length });
    const rows = shown.map((table) => row(table, draw));
    return h(
      "section",
      { "data-list": kind, hidden: !tables.length },
      h("h2", null, t(`ui.games.${kind}`)),
      h("ul", null, rows),
      shown.length < tables.length && button(more, expand, { look: "quiet small" }),
    );
  }

  function draw() {
    const tables = listed();
    const past = tables.filter(({ glance }) => glance.result);
    const [first, ...unfinished] = tables
      .filter(({ glance }) => !glance.result)
      .sort((a, b) => Number(b.glance.yourTurn) - Number(a.glance.yourTurn));
    top.update(first, () => first && section("resume", [first]));
    part.update([tables, expanded], () => [
      section("unfinished", unfinished),
      section("past", past),
    ]);
  }

  /** Friends may have moved since. This asks as a spectator, or a stand-in bot would step down. */
  async function refresh() {
    const shared = listed().filter(
      ({ glance: { result, seats, mine } }) =>
        !result && seats.filter((who) => !who.bot).length > mine.length,
    );
    for (const { id, glance } of shared.slice(0, MOST_REFRESHED)) {
      const table = await call("GET", `tables/${id}`).catch(() => null);
      if (signal.aborted) return;
      if (table && knownTable(id).glance) noteGlance(id, table, glance.mine, glance.when);
      draw();
    }
  }

  draw();
  void refresh();
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
  return { resume: top.element, lists: part.element };
}

/** @param {Glance} glance */
function standing({ status, result, seats, mine, yourTurn }) {
  const chip = (/** @type {string} */ text, gold = false) =>
    h("span", { class: ["chip", gold && "gold"] }, h("bdi", null, text));
  if (result) {
    const won = { key: "ui.result.won", values: result };
    const text = sentence(won, { names: namesOf(seats), you: youAmong(mine) });
    return chip(
      text,
      result.winners.some((seat) => mine.includes(seat)),
    );
  }
  if (yourTurn) return chip(t("ui.turn.yours"), true);
  return chip(t(status === "lobby" ? "ui.games.lobby" : "ui.games.playing"));
}

/**
 * @param {Listed} table
 * @param {() => void} changed
 */
function row({ id, glance, tips }, changed) {
  const { game, seats, mine, result, when } = glance;
  const you = youAmong(mine);
  const others = namesOf(seats).filter((_, seat) => seat !== you && !seats[seat].open);
  const today = new Date(when).toDateString() === new Date().toDateString();
  const date = new Date(when).toLocaleString(
    settings.language,
    today ? { timeStyle: "short" } : { month: "short", day: "numeric" },
  );
  const company = tips ? t("ui.games.lesson") : others.join(t("list.comma"));
  const words = h(
    "span",
    { class: "game-row-words" },
    h("b", null, titleOf(game)),
    h("span", null, standing(glance), h("small", { class: "muted" }, date)),
    h("small", { class: "muted" }, company),
  );
  const forget = () => {
    forgetTable(id);
    changed();
  };
  const withFriends = !result && seats.filter(isPerson).length > mine.length;
  const named = (/** @type {string} */ key) => ({ "aria-label": t(key), title: t(key) });
  const small = "quiet round";
  return h(
    "li",
    { class: "game-row" },
    h("a", { href: `#/table/${id}`, "data-key": id }, coverOf(game), words),
    result && link(icon("history"), `replay/${id}`, { look: small, ...named("ui.replay") }),
    button(icon("close"), () => confirmForgetting(withFriends, forget), {
      look: small,
      ...named("ui.games.forget"),
    }),
  );
}

/**
 * @param {boolean} withFriends
 * @param {() => void} forget
 */
function confirmForgetting(withFriends, forget) {
  const agree = () => {
    sheet.close();
    forget();
  };
  const sheet = openSheet(
    t("ui.games.forget"),
    h("p", null, t(withFriends ? "ui.games.forget.friends" : "ui.games.forget.help")),
    actions(
      button(t("ui.cancel"), () => sheet.close()),
      button(t("ui.games.forget.yes"), agree, { look: "primary" }),
    ),
  );
}
