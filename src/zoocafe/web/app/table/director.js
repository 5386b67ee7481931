/**
 * Paces a live game. The server sends each position as soon as it exists; they are shown here one
 * move at a time, and on a shared device one seat at a time. Whenever all who share it look at the
 * screen together, it shows only what is public, and no hand returns without the cover.
 */

/** @import { GameModule, View } from "../../kit/types.js" */
/** @import { TableDocument } from "../types.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Visit } from "./visit.js" */
import { pause, setSkipping } from "../../kit/motion.js";
import { t } from "../../kit/words.js";
import { insist } from "../api.js";
import { announce, button, explain } from "../widgets.js";
import { Guide } from "./guide.js";
import { cover, noteLook, publicView, wasShared } from "./others/cover.js";

/** With more moves than this in the queue, the oldest are not acted out. */
const FAR_BEHIND = 32;
/** The longest pause for reading where play goes on anyway: for spectators, or with a timer. */
const HOLD_MS = 8000;
const BEFORE_COVER_MS = 700;
/** The pause at a position that all have read together, when one person's replay reaches it. */
const REREAD_MS = 1200;

/** @param {TableDocument} table */
export function hasEnded({ status }) {
  return status === "over" || status === "abandoned";
}

export class Director {
  /** @type {Feed | undefined} The seat that is looking at the screen. */
  feed;
  /** @type {Map<Feed, {table: TableDocument, view: View}>} What each seat saw last. */
  #shown = new Map();
  /** @type {number | null} The decision that the looking seat has answered. */
  #answered = null;
  /** Whether all who share the device are looking, and not only the feed's seat. */
  #together = false;
  /** How many events there had been when they last read the table together. */
  #readTogether = 0;
  /** @type {View | undefined} The position that is being acted out. */
  #ahead;
  #running = false;
  #skip = button(t("ui.skip"), () => setSkipping(true), { look: "quiet small", icon: "skip" });
  #visit;
  #stage;
  #guide;
  #signal;
  #rested;

  /**
   * @param {Visit} visit
   * @param {Stage} stage
   * @param {GameModule} module
   * @param {(table: TableDocument, view: View) => HTMLElement | undefined} rested called once the
   *   screen has caught up; it may give a button for the status line
   * @param {AbortSignal} signal
   */
  constructor(visit, stage, module, rested, signal) {
    this.#visit = visit;
    this.#stage = stage;
    this.#guide = new Guide(visit.id, module.lesson, stage, signal);
    this.#rested = rested;
    this.#signal = signal;
  }

  /** Show whatever has come. It is safe to call at any time. */
  async run() {
    if (this.#stage.state === "cover" && hasEnded(this.#visit.table)) this.#stage.release();
    if (this.#running) return;
    this.#running = true;
    try {
      while (!this.#signal.aborted) {
        const next = this.#whoLooks();
        if (this.feed?.queue.length) await this.#showNext(this.feed);
        else if (next && this.#needsHanding(next)) await this.#handTo(next);
        else return this.#rest();
      }
    } finally {
      this.#running = false;
    }
  }

  /** @param {string} move for the seat that is looking, chosen somewhere other than on the table */
  async play(move) {
    if (this.feed) await this.#play(this.feed, move);
  }

  get #shared() {
    return this.#visit.feeds.length > 1;
  }

  /**
   * One seat may hear of the game's end while another's last document still offers moves.
   * @param {Feed} feed
   */
  #mayMove(feed) {
    return !hasEnded(this.#visit.table) && Boolean(feed.latest?.legal_moves.length);
  }

  /** @param {Feed} feed */
  #needsHanding(feed) {
    return feed !== this.feed || (this.#together && this.#mayMove(feed));
  }

  /** The device changes hands only when its holder has no move and another of its seats has. */
  #whoLooks() {
    const { feeds } = this.#visit;
    const inStep = feeds.every((feed) => feed.history.length === feeds[0].history.length);
    if (feeds.length === 1) return feeds[0];
    if (!inStep || (this.feed && this.#mayMove(this.feed))) return this.feed;
    const after = this.feed ? feeds.indexOf(this.feed) + 1 : 0;
    const inTurn = [...feeds.slice(after), ...feeds.slice(0, after)];
    return inTurn.find((feed) => this.#mayMove(feed)) ?? this.feed ?? feeds[0];
  }

  /** @param {Feed} feed */
  async #handTo(feed) {
    const { id } = this.#visit;
    const { seat } = /** @type {TableDocument} */ (feed.latest);
    if (seat !== null && !hasEnded(this.#visit.table) && (this.#shared || wasShared(id, seat))) {
      if (this.feed) await pause(BEFORE_COVER_MS);
      if (this.#signal.aborted) return;
      this.feed = undefined;
      await cover(this.#stage, id, seat, feed.history);
      if (this.#signal.aborted) return;
    }
    this.feed = feed;
    this.#answered = null;
    const ended = hasEnded(this.#visit.table);
    if (ended && feed.queue.length) this.#leapOver(feed);
    this.#lay(feed, this.#shared && ended);
  }

  /**
   * Lay a fresh table at the position that a seat saw last.
   * @param {Feed} feed
   * @param {boolean} together
   */
  #lay(feed, together) {
    const { seat, settings } = /** @type {TableDocument} */ (feed.latest);
    this.#together = together;
    this.#stage.lay({
      you: together ? null : seat,
      memory: settings.memory,
      replay: false,
      play: (move) => this.#play(feed, move),
      hold: () => this.#hold(feed),
      afterEvent: (event, view) => this.#guide.advise({ event, view }),
    });
    this.#stage.board.focus({ preventScroll: true });
    const last = this.#shown.get(feed);
    if (last) this.#show(last.view, []);
  }

  /**
   * @param {View} view
   * @param {string[]} legalMoves
   */
  #show(view, legalMoves) {
    this.#stage.show(this.#together ? publicView(view) : view, legalMoves);
  }

  /** @param {View} view */
  #animate(view) {
    this.#ahead = view;
    return this.#stage.animate(this.#together ? publicView(view) : view);
  }

  /** @param {Feed} feed */
  async #showNext(feed) {
    const [{ table, view, leap }] = feed.queue.splice(0, 1);
    const last = this.#shown.get(feed);
    const moved = last && view.event_count > last.view.event_count;
    if (moved && feed.queue.length > FAR_BEHIND) return this.#leapOver(feed);
    if (moved && !leap) {
      // Someone else's sealed move doesn't interrupt a choice that is being made.
      if (!this.#movesIn(table).length || table.decision !== last.table.decision) this.#busy();
      await this.#animate(view);
      if (this.#signal.aborted) return;
    }
    // A server restored from a backup may ask again what was answered.
    if (last && view.event_count < last.view.event_count) this.#answered = null;
    this.#shown.set(feed, { table, view });
    if (!last || moved || feed.queue.length === 0) this.#show(view, this.#movesIn(table));
    if (last) return;
    for (const event of view.events) await this.#guide.advise({ event, view });
  }

  /** @param {Feed} feed */
  #leapOver({ queue }) {
    queue.splice(0, queue.length - 1);
    queue[0].leap = true;
  }

  /**
   * A position's legal moves, or none if its decision is already answered or out of date.
   * @param {TableDocument} table
   */
  #movesIn({ decision, legal_moves }) {
    const open = decision === this.feed?.latest?.decision && decision !== this.#answered;
    return open && !this.#together ? legal_moves : [];
  }

  #busy() {
    this.#guide.withdraw();
    this.#stage.state = "animating";
    this.#stage.status.offer(this.#skip);
  }

  #rest() {
    const last = this.feed && this.#shown.get(this.feed);
    if (!this.feed || !last) return;
    const { table, view } = last;
    const ended = hasEnded(table);
    if (ended && this.#shared && !this.#together) this.#lay(this.feed, true);
    const stage = this.#stage;
    const legalMoves = this.#movesIn(table);
    const decision = legalMoves.length ? `${table.seat}:${table.decision}` : "";
    const fresh = decision && decision !== stage.element.dataset.decision;
    const skipHadFocus = document.activeElement === this.#skip;
    // A skip lasts until a person has something to do, however long the bots think.
    if (ended || view.to_move.some((seat) => !table.seats[seat].bot)) setSkipping(false);
    stage.element.dataset.decision = decision;
    if (!this.#guide.speaking) stage.state = ended ? "over" : decision ? "deciding" : "waiting";
    if (decision || table.decision === null) stage.status.say(stage.promptOf(view));
    if (fresh) announce(stage.promptOf(view));
    if (this.#shared) noteLook(this.#visit.id, view);
    stage.status.offer(this.#rested(table, view) ?? null);
    if (skipHadFocus) stage.board.focus({ preventScroll: true });
    if (fresh) void this.#guide.advise({ view, legalMoves });
  }

  /**
   * Send a move with its decision's id, so that the server counts it once however often it is sent.
   * @param {Feed} feed
   * @param {string} move
   */
  async #play(feed, move) {
    const last = this.#shown.get(feed);
    if (!last || feed !== this.feed || !this.#movesIn(last.table).length) return;
    const { decision } = last.table;
    const stage = this.#stage;
    this.#answered = decision;
    this.#guide.withdraw();
    stage.element.dataset.decision = "";
    stage.state = "waiting";
    stage.status.say(t("ui.turn.sending"));
    try {
      const send = () => this.#visit.ask("POST", "/moves", { move, decision }, feed.token);
      await insist(send, this.#signal);
      if (feed.latest?.decision === decision) feed.check();
    } catch (error) {
      if (this.#signal.aborted || feed !== this.feed) return;
      this.#answered = null;
      const now = this.#shown.get(feed) ?? last;
      if (!this.#running) this.#show(now.view, this.#movesIn(now.table));
      await this.run();
      stage.status.note(explain(error));
    }
  }

  /** @param {Feed} feed */
  async #hold(feed) {
    const { settings, seat } = this.#visit.table;
    const view = this.#ahead;
    if (this.#signal.aborted || !view) return;
    if (this.#shared && !this.#together) {
      if (view.event_count <= this.#readTogether) return pause(REREAD_MS);
      // Replay this move at once with no secrets shown. That replay pauses here, for everyone.
      this.#lay(feed, true);
      setSkipping(true);
      return this.#animate(view);
    }
    this.#readTogether = view.event_count;
    setSkipping(false);
    await this.#stage.awaitReader(seat === null || settings.turn_seconds ? HOLD_MS : undefined);
    this.#busy();
  }
}
