/** @import { TableDocument } from "../types.js" */
import { t } from "../../kit/words.js";
import { call } from "../api.js";
import { go, redraw } from "../router.js";
import { leaveTable } from "../seating.js";
import { isPerson } from "../seats.js";
import { forgetTable, knownTable, noteGlance, noteTable } from "../store.js";
import { explain, toast } from "../widgets.js";
import { Feed } from "./feed.js";

/**
 * This device at one table, with a feed for each of its seats or else a spectator's.
 * It fires "change", "reaction" ({seat, reaction}) and "gone" (why, in words).
 */
export class Visit extends EventTarget {
  #leaving = false;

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
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  ask(method, path, body, token = this.tokens[0] ?? this.hostToken) {
    return call(method, `tables/${this.id}${path}`, { body, token });
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  askAsHost(method, path, body) {
    return this.ask(method, path, body, this.hostToken);
  }

  /** Give up every seat of this device for good, and go Home. */
  async leave() {
    this.#leaving = true;
    try {
      await leaveTable(this.id);
    } finally {
      this.#leaving = false;
    }
    await go("", { replace: true });
  }

  #changed() {
    if (this.#leaving) return;
    const member = this.tokens.length || this.hostToken;
    if (this.heard && member) noteGlance(this.id, this.table, this.seats);
    this.#fire("change");
  }

  /**
   * @param {Feed} feed
   * @param {import("../api.js").Refusal} refusal
   */
  #refused({ token }, refusal) {
    if (this.#leaving) return;
    if (refusal.status !== 401) return this.#fire("gone", explain(refusal));
    // The seat was given up, taken away or handed to another browser: carry on without it.
    const tokens = this.tokens.filter((other) => other !== token);
    if (tokens.length || (token && this.hostToken)) noteTable(this.id, { tokens });
    else forgetTable(this.id);
    void redraw().then(() => toast(t("ui.seat.lost")));
  }

  /**
   * @param {string} type
   * @param {unknown} [detail]
   */
  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
