/** `#/daily/DAY`: each game's deal of the day, and how the player did beside each level. */

/** @import { Result } from "../../wire.js" */
import { fill, h, loadStyles } from "../../kit/dom.js";
import { openSheet } from "../../kit/sheet.js";
import { t } from "../../kit/words.js";
import { call, insist } from "../api.js";
import { catalogue } from "../catalogue.js";
import { dayName, daysAfter, isDay, today } from "../device/days.js";
import { addTokens, isFinished, knownTable } from "../device/store.js";
import { soloName } from "../home/start.js";
import { shareBox } from "../lobby/sharing.js";
import { coverOf, page, titleOf } from "../page.js";
import { bars } from "../progress/charts.js";
import { daily, noteDaily } from "../progress/results.js";
import { go, redraw } from "../router.js";
import { actions, button, explain, link, mount, showTrouble } from "../widgets.js";

const WEEK = 7;
const SEAT = 0;
/** A busy server may answer too late, but it keeps the answer for the next try. */
const TRIES = 8;
const LOOK_AT_CLOCK_MS = 5000;

await loadStyles(import.meta.url, "daily.css");

/** @type {import("../types.js").Screen} */
export function showDaily(root, signal, day = today()) {
  const now = today();
  if (!isDay(day)) return showTrouble(root, t("ui.error.no_page"));
  // A friend further east, who shares a result, may be a day ahead.
  if (day > daysAfter(now, 1)) return showTrouble(root, t("ui.daily.early"));
  const title = day === now ? t("ui.daily") : t("ui.daily.of", { date: dateOf(day) });
  const heading = h("header", null, h("h1", null, title), h("p", null, t("ui.daily.about")));
  const deals = Object.keys(catalogue.games).map((game) => dealPanel(day, game, signal));
  mount(
    root,
    title,
    page("charted", heading, week(now, day), h("div", { class: "charted-panels" }, deals)),
  );
  const clock = setInterval(() => today() === now || redraw(), LOOK_AT_CLOCK_MS);
  signal.addEventListener("abort", () => clearInterval(clock));
}

/** @param {string} day */
function dateOf(day) {
  return dayName(day, { month: "long", day: "numeric" });
}

/**
 * @param {string} now
 * @param {string} shown
 */
function week(now, shown) {
  const last = shown === daysAfter(now, 1) ? shown : now;
  const days = Array.from({ length: WEEK }, (_, place) => daysAfter(last, place + 1 - WEEK));
  const links = days.map((day) => {
    const done = Object.keys(catalogue.games).map((game) => Boolean(daily(day, game).result));
    const label = t("ui.daily.day", { date: dateOf(day), count: done.filter(Boolean).length });
    const href = day === now ? "#/daily" : `#/daily/${day}`;
    return h(
      "a",
      { href, "aria-label": label, "aria-current": day === shown ? "date" : null },
      h("small", null, day === now ? t("ui.daily.today") : dayName(day, { weekday: "short" })),
      h("b", null, Number(day.slice(-2))),
      h(
        "span",
        null,
        done.map((each) => h("i", { class: each && "done" })),
      ),
    );
  });
  return h("nav", { class: "week", "aria-label": t("ui.daily.week") }, links);
}

/**
 * @param {string} day
 * @param {string} game
 * @param {AbortSignal} signal
 */
function dealPanel(day, game, signal) {
  const { result } = daily(day, game);
  return h(
    "section",
    { class: "panel daily", "aria-label": titleOf(game) },
    h("header", null, coverOf(game), h("h2", null, titleOf(game))),
    result ? comparison(day, game, result, signal) : invitation(day, game),
  );
}

/**
 * @param {string} day
 * @param {string} game
 */
function invitation(day, game) {
  const { table, tries } = daily(day, game);
  const { tokens, glance } = knownTable(table ?? "");
  const look = { look: "primary", icon: /** @type {const} */ ("play") };
  if (tokens.length && !(glance && isFinished(glance)))
    return actions(link(t("ui.games.resume"), `table/${table}`, look));
  async function start() {
    const seated = await call("POST", `daily/${game}/${day}`, { body: { name: soloName() } });
    addTokens(seated.table, [seated.token]);
    noteDaily(day, game, { table: seated.table, tries: daily(day, game).tries + 1 });
    await go(`table/${seated.table}`);
  }
  return actions(button(t(tries ? "ui.daily.again" : "ui.daily.play"), start, look));
}

/**
 * Winners come first, whatever broke a tie.
 * @param {Result} result
 */
function standing({ scores, winners }) {
  const score = scores[SEAT];
  const ahead = scores.filter((other, seat) => other > score || winners.includes(seat));
  const place = winners.includes(SEAT) ? 1 : ahead.length + 1;
  return { score, place, text: t("ui.daily.standing", { place: t(`ui.place.${place}`), score }) };
}

/**
 * @param {string} day
 * @param {string} game
 * @param {Result} own
 * @param {AbortSignal} signal
 */
function comparison(day, game, own, signal) {
  const [chart, foot] = [h("div"), h("div", { class: "actions" })];

  function draw() {
    const { levels } = daily(day, game);
    const best = Math.max(1, ...[own, ...Object.values(levels)].map(({ scores }) => scores[SEAT]));
    /** @type {(label: string, result?: Result) => import("../progress/charts.js").Bar} */
    const bar = (label, result) => ({
      label,
      length: result ? Math.max(0, result.scores[SEAT]) / best : 0,
      figure: result ? standing(result).text : "…",
      own: result === own,
    });
    const others = catalogue.levels.map((level) => bar(t(`level.${level}`), levels[level]));
    fill(chart, bars([bar(t("ui.you"), own), ...others]));
  }

  async function playLevels() {
    fill(foot, h("p", { class: "muted", role: "status" }, t("ui.daily.playing")));
    try {
      for (const level of catalogue.levels.filter((each) => !daily(day, game).levels[each])) {
        const result = await insist(
          () => call("GET", `daily/${game}/${day}/${level}`),
          signal,
          TRIES,
        );
        noteDaily(day, game, { levels: { ...daily(day, game).levels, [level]: result } });
        if (signal.aborted) return;
        draw();
      }
    } catch (error) {
      const again = button(t("ui.error.again"), playLevels, { icon: "again" });
      return fill(foot, h("p", { role: "alert" }, explain(error)), again);
    }
    const { table = "" } = daily(day, game);
    fill(
      foot,
      button(t("ui.daily.share"), () => share(day, game, own), { look: "gold", icon: "share" }),
      knownTable(table).glance &&
        link(t("ui.review"), `replay/${table}/review`, { icon: "review" }),
    );
  }

  draw();
  void playLevels();
  return [chart, h("small", { class: "muted" }, t("ui.daily.levels")), foot];
}

/**
 * The lines name no card and no move.
 * @param {string} day
 * @param {string} game
 * @param {Result} own
 */
function share(day, game, own) {
  const { levels, tries } = daily(day, game);
  const mine = standing(own);
  const marks = catalogue.levels.map((level) => {
    const theirs = standing(levels[level]);
    const lead = Math.sign(theirs.place - mine.place || mine.score - theirs.score);
    return t(`ui.daily.lead.${["behind", "level", "ahead"][lead + 1]}`, { level });
  });
  const lines = [
    t("ui.daily.shared", { date: dateOf(day), game: titleOf(game) }),
    tries > 1 ? t("ui.daily.tries", { standing: mine.text, tries }) : mine.text,
    ...marks,
  ];
  const box = shareBox(`daily/${day}`, { qr: false, text: lines.join("\n") });
  openSheet(t("ui.daily.share"), h("p", null, t("ui.daily.share.help")), box);
}
