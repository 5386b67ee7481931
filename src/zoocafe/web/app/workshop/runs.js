/** This browser's lab runs for a game. A server's outlast a reload; the static site's don't. */

/** @import { Message, Options } from "../../kit/types.js" */
import { call, insist, Refusal, serverTime, sleep } from "../api.js";
import { recall, remember } from "../device/store.js";
import { onSite } from "../transport.js";

const MOST_KEPT = 20;
const POLL_MS = 500;

/**
 * @typedef {object} Asked
 * @property {number} players
 * @property {Options} options
 * @property {Options | null} against
 * @property {number | null} games
 * @property {boolean} learn
 * @property {string | null} [sweep]
 * @property {number} [against_number]
 */

/**
 * @typedef {object} Run
 * @property {string} run
 * @property {number} number
 * @property {number} when
 * @property {Asked} asked
 * @property {true} [done]
 * @property {Standing["figures"]} [figures]
 */

/**
 * @typedef {object} Standing
 * @property {"running" | "done" | "stopped" | "interrupted" | "failed"} status
 * @property {string} [stage] the server's, or "unanswered" while it is silent
 * @property {number} [done]
 * @property {number} [total]
 * @property {Message} [message]
 * @property {import("../../wire.js").Headline[]} [figures]
 */

/**
 * @param {string} game
 * @returns {Run[]} latest first
 */
export function finishedRuns(game) {
  return (recall(`workshop.${game}.runs`) ?? []).filter((/** @type {Run} */ { done }) => done);
}

/** Fires "progress" as `standing` changes, and "finished" when there is a new report. */
export class Runs extends EventTarget {
  /** @type {Standing | null} of the run that this page is following, or last followed */
  standing = null;

  /**
   * @param {string} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    super();
    this.game = game;
    this.signal = signal;
    this.key = `workshop.${game}.runs`;
    if (this.pending) void this.#follow(this.pending);
  }

  /** @returns {Run[]} latest first */
  get all() {
    return recall(this.key) ?? [];
  }

  get finished() {
    return finishedRuns(this.game);
  }

  get pending() {
    return this.all.find(({ done }) => !done);
  }

  /** @param {Asked} asked */
  async start(asked) {
    const number = Math.max(0, ...this.all.map((each) => each.number)) + 1;
    const { run } = await call("POST", "lab", { body: { game: this.game, number, ...asked } });
    const started = { run, number, when: serverTime(), asked };
    remember(this.key, [started, ...this.finished].slice(0, MOST_KEPT));
    void this.#follow(started, "preparing");
  }

  async cancel() {
    if (this.pending) await call("DELETE", `lab/${this.pending.run}`);
  }

  /**
   * @param {Run} run
   * @param {string} [stage] if it is known
   */
  async #follow({ run }, stage) {
    /** @type {Standing} */
    let standing = { status: "running", stage };
    // A phone that locks its screen pauses the site's workers.
    const awake = onSite ? navigator.wakeLock?.request("screen").catch(() => {}) : undefined;
    while (standing.status === "running" && !this.signal.aborted) {
      this.#tell(standing);
      await sleep(POLL_MS);
      standing = await insist(() => this.#ask(run), this.signal).catch((error) => ({
        status: "failed",
        message: error instanceof Refusal ? error.said : { key: "ui.error.unexpected", values: {} },
      }));
    }
    void awake?.then((lock) => lock?.release());
    if (this.signal.aborted) return;
    const done = standing.status === "done";
    const others = this.all.filter((each) => done || each.run !== run);
    remember(
      this.key,
      others.map((each) =>
        each.run === run ? { ...each, done, figures: standing.figures } : each,
      ),
    );
    this.#tell(standing);
    if (done) this.dispatchEvent(new Event("finished"));
  }

  /**
   * @param {string} run
   * @returns {Promise<Standing>}
   */
  async #ask(run) {
    try {
      const standing = await call("GET", `lab/${run}`);
      const unwatched = (this.standing?.stage ?? "unanswered") === "unanswered";
      return standing.status === "stopped" && unwatched ? { status: "interrupted" } : standing;
    } catch (error) {
      if (error instanceof Refusal && error.passing) {
        this.#tell({ status: "running", stage: "unanswered" });
      }
      throw error;
    }
  }

  /** @param {Standing} standing */
  #tell(standing) {
    this.standing = standing;
    this.dispatchEvent(new Event("progress"));
  }
}
