/** The tables that this browser has sat at. */

/** @import { Listed } from "../device/store.js" */
import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { settings } from "../../kit/settings.js";
import { sentence, t } from "../../kit/words.js";
import { serverTime } from "../api.js";
import { catalogue } from "../catalogue.js";
import { forgetTable, isFinished, knownTables, onTables } from "../device/store.js";
import { coverOf, titleOf } from "../page.js";
import { leaveTable } from "../people/seating.js";
import { namesOf, youAmong } from "../people/seats.js";
import { askFirst, button, link, livePart } from "../widgets.js";
import { isShared, refreshTables } from "./tracker.js";

const SHOWN_AT_FIRST = 4;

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
    const rows = shown.map(row);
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
    const past = tables.filter(({ glance }) => isFinished(glance));
    const [first, ...unfinished] = tables
      .filter(({ glance }) => !isFinished(glance))
      .sort((a, b) => Number(b.glance.yourTurn) - Number(a.glance.yourTurn));
    top.update(first, () => first && section("resume", [first]));
    part.update([tables, expanded], () => [
      section("unfinished", unfinished),
      section("past", past),
    ]);
  }

  draw();
  onTables(draw, signal);
  refreshTables();
  return { resume: top.element, lists: part.element };
}

/** @param {Listed} table */
function standing({ glance, invitedFrom }) {
  const { status, result, seats, mine, yourTurn } = glance;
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
  if (isFinished(glance)) return chip(t(`ui.games.${status}`));
  if (invitedFrom) return chip(t("ui.games.rematch"), true);
  if (yourTurn) return chip(t("ui.turn.yours"), true);
  return chip(t(status === "lobby" ? "ui.games.lobby" : "ui.games.playing"));
}

/** @param {Listed} table */
function row(table) {
  const { id, glance, tips } = table;
  const { game, seats, mine, result, when } = glance;
  const you = youAmong(mine);
  const others = namesOf(seats).filter((_, seat) => seat !== you && !seats[seat].open);
  const today = new Date(when).toDateString() === new Date(serverTime()).toDateString();
  const date = new Date(when).toLocaleString(
    settings.language,
    today ? { timeStyle: "short" } : { month: "short", day: "numeric" },
  );
  const company = tips ? t("ui.games.lesson") : others.join(t("list.comma"));
  const words = h(
    "span",
    { class: "game-row-words" },
    h("b", null, titleOf(game)),
    h("span", null, standing(table), h("small", { class: "muted" }, date)),
    h("small", { class: "muted" }, company),
  );
  const named = (/** @type {string} */ key) => ({ "aria-label": t(key), title: t(key) });
  const small = "quiet round";
  return h(
    "li",
    { class: "game-row" },
    h("a", { href: `#/table/${id}`, "data-key": id }, coverOf(game), words),
    result && link(icon("history"), `replay/${id}`, { look: small, ...named("ui.replay") }),
    button(icon("close"), () => confirmRemoving(table), {
      look: small,
      ...named("ui.games.forget"),
    }),
  );
}

/**
 * Ask before forgetting a table. An unfinished game with friends is left first, or they would wait.
 * @param {Listed} table
 */
function confirmRemoving(table) {
  const { id, glance } = table;
  const leaving = !isFinished(glance) && isShared(table);
  const act = async () => {
    if (leaving) await leaveTable(id);
    forgetTable(id);
  };
  const help = !leaving ? "help" : glance.status === "lobby" ? "lobby" : "friends";
  const yes = t(leaving ? "ui.games.forget.leave" : "ui.games.forget.yes");
  askFirst(t("ui.games.forget"), t(`ui.games.forget.${help}`), { yes, act });
}
