/** @import { GameEvent, View } from "../../kit/types.js" */
/** @import { TableDocument } from "../types.js" */
import { Refusal, retryDelay } from "../api.js";
import { connect, onSite } from "../transport.js";
import { markAutoplayed } from "./autoplayed.js";

const HEARTBEAT_MS = 10_000;
const ANSWER_MS = 8000;
const ANSWER_ON_WAKING_MS = 2500;
const DRIFT_MS = 2000;

/**
 * @typedef {object} FeedListener
 * @property {(feed: Feed) => void} changed a document came, or the connection came or went
 * @property {(feed: Feed, seat: number, reaction: string) => void} reacted
 * @property {(feed: Feed, refusal: Refusal) => void} refused for good
 */

/** One seat's socket, or a spectator's. It keeps itself connected and queues what it hears. */
export class Feed {
  /**
   * Positions yet to be shown, oldest first. A leap may be many moves from the one before.
   * @type {{table: TableDocument, view: View, leap: boolean}[]}
   */
  queue = [];
  /** @type {GameEvent[]} Every event heard so far. */
  history = [];
  /** @type {TableDocument | undefined} */
  latest;
  /** @type {Refusal | undefined} Why there is no connection now. */
  trouble;
  /** When the latest document came, by `performance.now()`, which no change of the time affects. */
  heardAt = 0;

  /** @type {import("../transport.js").Line | undefined} */
  #line;
  /** The same moment by the wall clock, which only serves to notice that the device has slept. */
  #heardOn = 0;
  #failures = 0;
  #refused = false;
  #timer = 0;
  #table;
  #greeting;
  #listener;

  /**
   * @param {string} table
   * @param {{token?: string, host_token?: string}} greeting
   * @param {FeedListener} listener
   * @param {AbortSignal} signal
   */
  constructor(table, greeting, listener, signal) {
    this.token = greeting.token;
    this.#greeting = greeting;
    this.#listener = listener;
    this.#table = table;
    const wake = () => document.hidden || this.#wake();
    document.addEventListener("visibilitychange", wake, { signal });
    for (const type of ["online", "pageshow"]) addEventListener(type, wake, { signal });
    signal.addEventListener("abort", () => this.#hangUp());
    this.#connect();
  }

  /** Reconnect unless the server answers in time, since a dead socket can still look open. */
  check(patience = ANSWER_ON_WAKING_MS) {
    if (this.#refused) return;
    if (!this.#line) this.#connect();
    if (this.#line?.ping()) this.#after(patience, () => this.#lose());
  }

  /** `performance.now()` may stand still while a device sleeps, so the time left is asked afresh. */
  #wake() {
    const drift = Date.now() - this.#heardOn - (performance.now() - this.heardAt);
    if (this.latest && Math.abs(drift) > DRIFT_MS) this.#hangUp();
    this.check();
  }

  #connect() {
    this.#line = connect(this.#table, this.#greeting, {
      heard: (message) => this.#hear(message),
      lost: () => this.#lose(),
    });
    // A site's engine may take long to download, and says so itself if it fails.
    if (!onSite) this.#after(ANSWER_MS, () => this.#lose());
  }

  /** @param {import("../../wire.js").Push} message */
  #hear(message) {
    this.#after(HEARTBEAT_MS, () => this.check(ANSWER_MS));
    if (message.type === "table") this.#take(message);
    if (message.type === "reaction") this.#listener.reacted(this, message.seat, message.reaction);
    if (message.type === "hint") this.#listener.reacted(this, message.seat, "hint");
    if (message.type !== "refused") return;
    const refusal = new Refusal(message.status, message.message);
    if (![401, 403, 404, 409, 410, 422, 424].includes(refusal.status)) {
      this.#lose(refusal);
      return;
    }
    this.#refused = true;
    this.#hangUp();
    this.#listener.refused(this, refusal);
  }

  /** @param {TableDocument} table */
  #take(table) {
    // A server that has just restarted is not back until it has its games ready again.
    if (this.latest?.view && !table.view) return;
    if (table.view) {
      const { events, event_count } = table.view;
      this.history = [...this.history.slice(0, event_count - events.length), ...events];
      markAutoplayed(this.history, table.autoplayed);
      // Only a move makes a new position; other changes just bring the last one up to date.
      const same = this.queue.at(-1)?.view.event_count === event_count ? this.queue.pop() : null;
      const leap = same?.leap ?? events.length === event_count;
      this.queue.push({ table, view: { ...table.view, events: this.history }, leap });
    }
    this.latest = table;
    [this.heardAt, this.#heardOn] = [performance.now(), Date.now()];
    this.trouble = undefined;
    this.#failures = 0;
    this.#listener.changed(this);
  }

  #lose(trouble = new Refusal(0)) {
    this.#hangUp();
    this.#after(retryDelay(this.#failures++), () => this.#connect());
    this.trouble = trouble;
    this.#listener.changed(this);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#line?.close();
    this.#line = undefined;
  }

  /**
   * @param {number} ms
   * @param {() => void} act
   */
  #after(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}
