/** @import { Route } from "../../wire.js" */
/** @import { TableDocument } from "../types.js" */
/** @import { Refusal } from "../api.js" */
import { t } from "../../kit/words.js";
import { call } from "../api.js";
import {
  dropTokens,
  forgetTable,
  knownTable,
  noteGlance,
  noteTable,
  onOtherTab,
} from "../device/store.js";
import { leaveTable, recoverSeat } from "../people/seating.js";
import { isPerson, namesOf, youAmong } from "../people/seats.js";
import { noteResult } from "../progress/results.js";
import { go, redraw } from "../router.js";
import { explain, toast } from "../widgets.js";
import { Feed } from "./feed.js";

/**
 * This device at one table, with a feed for each of its seats or else a spectator's.
 * It fires "change", "reaction" ({seat, reaction}) and "gone" (a `Refusal`).
 */
export class Visit extends EventTarget {
  /** @type {Promise<unknown>} Settles once the host's requests so far have been answered. */
  hostsRequests = Promise.resolve();
  #leaving = false;
  /** @type {[Feed, Refusal] | undefined} What a socket was told while leaving. */
  #missed;
  #hosting = false;

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(id, signal) {
    super();
    const { tokens, hostToken } = knownTable(id);
    this.id = id;
    this.signal = signal;
    this.tokens = tokens;
    this.hostToken = hostToken;
    /** @type {import("./feed.js").FeedListener} */
    const listener = {
      changed: () => this.#changed(),
      reacted: (feed, seat, reaction) => {
        if (feed === this.feeds[0]) this.#fire("reaction", { seat, reaction });
      },
      refused: (feed, refusal) => this.#refused(feed, refusal),
    };
    /** @type {Feed[]} */
    this.feeds = (tokens.length ? tokens : [undefined]).map(
      (token) => new Feed(id, { token, host_token: hostToken }, listener, signal),
    );
    onOtherTab(() => this.#keepInStep(), signal);
    void recoverSeat(id).then(() => this.#keepInStep());
  }

  /** The newest document. Wait until `heard`. */
  get table() {
    return /** @type {TableDocument} */ (this.feeds[0].latest);
  }

  get heard() {
    return this.feeds.every((feed) => feed.latest);
  }

  /** The seats that are played on this device. */
  get seats() {
    return this.feeds.flatMap((feed) => feed.latest?.seat ?? []);
  }

  /** Who reads this device's sentences, and what the seats are called in them. */
  get audience() {
    return { names: namesOf(this.table.seats), you: youAmong(this.seats) };
  }

  /** Whether anyone plays from another device. */
  get online() {
    return this.table.seats.filter(isPerson).length > this.seats.length;
  }

  get trouble() {
    return this.feeds.find((feed) => feed.trouble)?.trouble;
  }

  /**
   * Run now, and after every change.
   * @param {() => void} listener
   * @param {AbortSignal} signal
   */
  follow(listener, signal) {
    this.addEventListener("change", listener, { signal });
    listener();
  }

  /**
   * A request about this table, in the name of this device's first seat.
   * @template {string} Method
   * @template {string} Path
   * @param {Method} method
   * @param {Path} path
   * @param {Route<`${Method} tables/${string}${Path}`>["body"]} [body]
   */
  ask(method, path, body, token = this.tokens[0] ?? this.hostToken) {
    return call(method, `tables/${this.id}${path}`, { body, token });
  }

  /**
   * The host's requests go one at a time, so that they take effect in the order they were made.
   * @template {string} Method
   * @template {string} Path
   * @param {Method} method
   * @param {Path} path
   * @param {Route<`${Method} tables/${string}${Path}`>["body"]} [body]
   */
  askAsHost(method, path, body) {
    const answer = this.hostsRequests.then(() => {
      const hosting = this.feeds.find(({ latest }) => latest?.seats[latest.seat ?? -1]?.host);
      return this.ask(method, path, body, hosting?.token ?? this.hostToken);
    });
    this.hostsRequests = answer.catch(() => {});
    return answer;
  }

  /** Give up every seat of this device for good, and go Home. */
  leave() {
    return this.#depart(() => leaveTable(this.id));
  }

  /** Close the lobby for everyone, and go Home. */
  close() {
    return this.#depart(async () => {
      await this.askAsHost("DELETE", "");
      forgetTable(this.id);
    });
  }

  /**
   * Make a request that leaves the table. The sockets that this closes are not reported.
   * @param {() => Promise<void>} request
   */
  async #depart(request) {
    this.#leaving = true;
    try {
      await request();
    } catch (error) {
      this.#leaving = false;
      if (this.#missed) this.#refused(...this.#missed);
      throw error;
    }
    if (!this.signal.aborted) await go("", { replace: true });
  }

  /** Start afresh if this browser's seats are not the ones that this visit began with. */
  #keepInStep() {
    const stale = String(knownTable(this.id).tokens) !== String(this.tokens);
    if (stale && !this.#leaving && !this.signal.aborted) void redraw();
  }

  #changed() {
    if (this.#leaving) return;
    const { tokens, hostToken } = knownTable(this.id);
    const member = (tokens.length || hostToken) && String(tokens) === String(this.tokens);
    if (this.heard && member) {
      noteGlance(this.id, this.table, this.seats);
      noteResult(this.id, this.table, this.seats);
      noteTable(this.id, { invitedFrom: undefined });
    }
    if (this.heard) this.#noticeHost();
    this.#fire("change");
  }

  #noticeHost() {
    const hosting = this.feeds.some((feed) => feed.latest?.host);
    if (!hosting && (this.#hosting || this.hostToken)) {
      if (this.hostToken) dropTokens([this.hostToken]);
      this.hostToken = undefined;
      toast(t("ui.seat.host_moved"));
    }
    this.#hosting = hosting;
  }

  /**
   * @param {Feed} feed
   * @param {Refusal} refusal
   */
  #refused(feed, refusal) {
    if (this.#leaving) {
      this.#missed = [feed, refusal];
      return;
    }
    if (refusal.said.key === "server.closed") forgetTable(this.id);
    if (refusal.status !== 401) return this.#fire("gone", refusal);
    // The seat was given up, taken away or handed to another browser: carry on without it.
    // Keep the first reason: a host token that ends with its seat is refused second.
    const ended = knownTable(this.id).ended ?? refusal.said;
    dropTokens([feed.token ?? this.hostToken ?? ""]);
    const seated = knownTable(this.id).tokens.length > 0;
    if (!seated) noteTable(this.id, { ended });
    void redraw().then(() => seated && toast(explain(refusal)));
  }

  /**
   * @param {string} type
   * @param {unknown} [detail]
   */
  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
