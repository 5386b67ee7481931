/** Getting a lost seat back: asking for it, and saying yes or no. */

/** @import { Visit } from "../table/visit.js" */
import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { openSheet } from "../../kit/sheet.js";
import { sound } from "../../kit/sound.js";
import { t } from "../../kit/words.js";
import { insist, sleep } from "../api.js";
import { redraw } from "../router.js";
import { isAway, isPerson, namesOf, seatRow } from "../seats.js";
import { addTokens, knownTable, noteTable } from "../store.js";
import { actions, button, explain, livePart, toast } from "../widgets.js";

const POLL_MS = 1200;

/** The wait for an answer, which goes on if its sheet is closed. */
let waiting = new AbortController();

/**
 * Someone without a seat has come to a game under way: they watch, or they have lost their seat.
 * @param {Visit} visit
 * @param {AbortSignal} signal
 */
export function askAtTheDoor(visit, signal) {
  const { claim, watching } = knownTable(visit.id);
  if (visit.seats.length || signal.aborted) return;
  if (claim) return openClaim(visit);
  if (watching || visit.table.status !== "playing") return;
  const watch = () => {
    noteTable(visit.id, { watching: true });
    sheet.close();
  };
  const reclaim = () => {
    sheet.close();
    openClaim(visit);
  };
  const sheet = openSheet(
    t("ui.door"),
    h("p", null, t("ui.door.help")),
    actions(
      button([icon("eye"), t("ui.door.watch")], watch, { look: "primary", autofocus: true }),
      button(t("ui.claim"), reclaim),
    ),
  );
}

/** @param {Visit} visit */
export function openClaim(visit) {
  const body = h("div", { class: "claim" });
  const sheet = openSheet(t("ui.claim"), body);

  /** @param {string} [news] */
  function chooseSeat(news) {
    waiting.abort();
    noteTable(visit.id, { claim: undefined });
    const { seats } = visit.table;
    const names = namesOf(seats);
    const rows = seats.map((who, seat) => {
      const name = names[seat];
      const ask = async () => {
        const claim = await visit.ask("POST", "/claims", { seat, name: who.name });
        noteTable(visit.id, { claim });
        void awaitAnswer(claim);
      };
      const props = {
        look: "small",
        "data-key": "claim",
        "aria-label": t("ui.claim.me.named", { name }),
      };
      const mine = button(t("ui.claim.me"), ask, props);
      return isPerson(who) && seatRow(who, seat, { name, you: false }, mine);
    });
    fill(
      body,
      h("p", { role: news && "alert" }, news ?? t("ui.claim.help")),
      h("ul", { class: "seat-list" }, rows),
    );
  }

  /** @param {{claim: string, token: string}} asked */
  async function awaitAnswer({ claim, token }) {
    waiting.abort();
    waiting = new AbortController();
    const { signal } = waiting;
    visit.signal.addEventListener("abort", () => waiting.abort(), { signal });
    const other = button(t("ui.claim.other"), () => chooseSeat(), {
      look: "small",
      "data-key": "claim",
    });
    const progress = h("div", { class: "progress" });
    fill(body, h("p", { role: "alert" }, t("ui.claim.waiting")), progress, actions(other));
    let status = "waiting";
    let news = t("ui.claim.refused");
    while (status === "waiting" && !signal.aborted) {
      try {
        ({ status } = await insist(() => visit.ask("GET", `/claims/${claim}`), signal));
        if (status === "waiting") await sleep(POLL_MS);
      } catch (error) {
        if (!signal.aborted) [status, news] = ["lost", explain(error)];
      }
    }
    if (signal.aborted) return;
    if (status !== "approved") return sheet.open ? chooseSeat(news) : giveUp(news);
    noteTable(visit.id, { claim: undefined });
    addTokens(visit.id, [token]);
    await redraw();
  }

  /** @param {string} news */
  function giveUp(news) {
    noteTable(visit.id, { claim: undefined });
    toast(news);
  }

  const { claim } = knownTable(visit.id);
  if (claim) void awaitAnswer(claim);
  else chooseSeat();
}

/**
 * The requests that this device may answer.
 * @param {Visit} visit
 * @param {AbortSignal} signal
 */
export function claimRequests(visit, signal) {
  const part = livePart(h("div", { role: "alert" }));

  /** @param {{claim: string, seat: number}} request */
  function card({ claim, seat }) {
    const { seats } = visit.table;
    const answer = (/** @type {boolean} */ approve) => () =>
      visit.askAsHost("POST", `/claims/${claim}`, { approve });
    return h(
      "div",
      { class: "request" },
      h("b", null, t("ui.claim.request", { name: namesOf(seats)[seat] })),
      h("small", null, t(isAway(seats[seat]) ? "ui.claim.check" : "ui.claim.still_here")),
      actions(
        button(t("ui.claim.refuse"), answer(false), { look: "small" }),
        button(t("ui.claim.approve"), answer(true), { look: "small primary" }),
      ),
    );
  }

  let known = 0;
  visit.follow(() => {
    const { claims = [], seats } = visit.table;
    if (claims.length > known) sound("reveal");
    known = claims.length;
    part.update([claims, claims.map(({ seat }) => seats[seat])], () => claims.map(card));
  }, signal);
  return part.element;
}
