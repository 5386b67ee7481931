/** Asking for a lost seat back. */

/** @import { TableDocument } from "../types.js" */
/** @import { Visit } from "../table/visit.js" */
import { h } from "../../kit/dom.js";
import { keepInFront, openSheet } from "../../kit/sheet.js";
import { say, t } from "../../kit/words.js";
import { insist, Refusal, sleep } from "../api.js";
import { addTokens, knownTable, noteTable } from "../device/store.js";
import { latestOfSeries } from "../home/tracker.js";
import { newToken } from "../people/seating.js";
import { isAway, isPerson, namesOf, seatRow } from "../people/seats.js";
import { go } from "../router.js";
import { actions, button, explain, livePart, toast } from "../widgets.js";

const POLL_MS = 1200;

/** The one request that this page follows. It goes on if its sheet is closed. */
let following = new AbortController();

/**
 * Who can answer a request for a seat, and whether they are there to do it.
 * @param {TableDocument} table
 * @param {number | undefined} wanted
 */
function whoCanAnswer({ seats, host_away }, wanted) {
  const names = namesOf(seats);
  const owner = seats[wanted ?? -1];
  const others = [...seats.keys()].filter((seat) => seat !== wanted && isPerson(seats[seat]));
  const here = others.filter((seat) => !isAway(seats[seat]));
  const waiting = (/** @type {string} */ key, /** @type {number[]} */ who = []) =>
    say({ key: `ui.claim.waiting.${key}`, values: { who } }, { names });
  const host = here.filter((seat) => seats[seat].host);
  if (host.length) return waiting("host", host);
  if (!host_away && !seats.some((who) => who.host)) return waiting("unseated_host");
  if (owner && !isAway(owner)) return waiting("owner");
  if (here.length) return waiting(host_away ? "guests" : "soon", here);
  return others.length ? waiting("nobody", others) : waiting("alone");
}

/** @param {Visit} visit */
export function openClaim(visit) {
  following.abort();
  const mine = new AbortController();
  const { signal } = mine;
  following = mine;
  const body = livePart(h("div", { class: "claim" }));
  const sheet = openSheet(t("ui.claim"), body.element);
  keepInFront(sheet);
  signal.addEventListener("abort", () => sheet.close());
  visit.signal.addEventListener("abort", () => mine.abort(), { signal });
  /** Seats are asked for at the latest game of a series. */
  let latest = { id: visit.id, table: visit.table };
  let news = "";
  const asked = () => knownTable(visit.id).claim;

  /** @param {number} seat */
  async function ask(seat) {
    // A token has one request, so asking again after a lost answer makes no second one.
    const token = asked()?.token ?? newToken();
    noteTable(visit.id, { claim: { token, seat } });
    try {
      await send(token, seat);
      news = "";
    } catch (error) {
      if (error instanceof Refusal && !error.passing) noteTable(visit.id, { claim: undefined });
      throw error;
    } finally {
      draw();
    }
  }

  /**
   * @param {string} token
   * @param {number} seat
   */
  async function send(token, seat) {
    const name = latest.table.seats[seat]?.name ?? "";
    const { claim } = await visit.ask("POST", "/claims", { seat, name, token });
    if (asked()?.token === token) noteTable(visit.id, { claim: { claim, token, seat } });
    return claim;
  }

  async function withdraw() {
    const request = asked();
    if (!request) return;
    const { token, seat = 0 } = request;
    const claim = request.claim ?? (await send(token, seat));
    try {
      await visit.ask("DELETE", `/claims/${claim}`, undefined, token);
    } catch (error) {
      if (!(error instanceof Refusal) || error.passing) throw error;
    }
    // If the approval came first, this token is all that holds the seat.
    await check();
    noteTable(visit.id, { claim: undefined });
    news = "";
    draw();
  }

  /** Ask what has become of the request, and take the seat if it was given. */
  async function check() {
    const request = asked();
    if (!request) return;
    const { token, seat = 0 } = request;
    let status = "refused";
    let why = t("ui.claim.refused");
    try {
      const claim = request.claim ?? (await send(token, seat));
      ({ status } = await visit.ask("GET", `/claims/${claim}`));
    } catch (error) {
      if (!(error instanceof Refusal) || error.passing) throw error;
      why = explain(error);
    }
    if (status === "waiting" || asked()?.token !== token) return;
    if (status === "approved") addTokens(latest.id, [token]);
    noteTable(visit.id, { claim: undefined });
    if (status === "approved") return signal.aborted || go(`table/${latest.id}`, { replace: true });
    news = why;
    if (!sheet.open) toast(news);
  }

  function seatChoice() {
    const { seats } = latest.table;
    const names = namesOf(seats);
    const rows = seats.map((who, seat) => {
      const name = names[seat];
      const label = t("ui.claim.me.named", { name });
      const props = { look: "small", "data-key": "claim", "aria-label": label };
      const me = button(t("ui.claim.me"), () => ask(seat), props);
      return isPerson(who) && seatRow(who, seat, { name, you: false }, me);
    });
    const help = t(seats.some(isPerson) ? "ui.claim.help" : "ui.claim.none");
    return [h("p", { role: news && "alert" }, news || help), h("ul", { class: "seat-list" }, rows)];
  }

  /** @param {string} text */
  function wait(text) {
    const giveUp = async () => {
      await withdraw();
      sheet.close();
    };
    return [
      h("p", { role: "alert" }, text),
      h("div", { class: "progress" }),
      actions(
        button(t("ui.claim.other"), withdraw, { look: "small", "data-key": "claim" }),
        button(t("ui.claim.withdraw"), giveUp, { look: "small", "data-key": "withdraw" }),
      ),
    ];
  }

  function draw() {
    if (!visit.table.rematch) latest = { id: visit.id, table: visit.table };
    const request = asked();
    if (!request) return body.update([news, latest.table.seats], seatChoice);
    const text = whoCanAnswer(latest.table, request.seat);
    body.update(text, () => wait(text));
  }

  async function poll() {
    while (!signal.aborted && (sheet.open || asked())) {
      if (visit.table.rematch) latest = await insist(() => latestOfSeries(visit.id), signal);
      await insist(check, signal);
      draw();
      await sleep(POLL_MS);
    }
  }

  visit.follow(draw, signal);
  poll().catch((error) => signal.aborted || toast(explain(error)));
}
