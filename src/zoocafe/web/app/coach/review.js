/** The coach in the replay viewer. */

/** @import { GameModule } from "../../kit/types.js" */
/** @import { Stage } from "../table/stage.js" */
/** @import { Decision, Review } from "../../wire.js" */
/** @import { Seat } from "../types.js" */
import { fill, h, loadStyles } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { openSheet } from "../../kit/sheet.js";
import { say, sentence, t } from "../../kit/words.js";
import { call, insist, Refusal, sleep } from "../api.js";
import { catalogue } from "../catalogue.js";
import { addTokens } from "../device/store.js";
import { dropdown } from "../forms.js";
import { levelField } from "../home/levels.js";
import { glyph } from "../icons.js";
import { noteReview } from "../progress/results.js";
import { go } from "../router.js";
import { actions, announce, button, explain } from "../widgets.js";
import { FAULTS } from "./graph.js";
import { Panel } from "./panel.js";
import { report } from "./report.js";

const POLL_MS = 350;

await loadStyles(import.meta.url, "review.css");

/**
 * @typedef {object} Viewer what the replay lends the coach
 * @property {Blob} record
 * @property {string} [table] where it was played
 * @property {Seat[]} seats
 * @property {string[]} names as lists give them
 * @property {GameModule} module
 * @property {Stage} stage
 * @property {(seat: number, place: number) => unknown} turnTo shows a position as a seat saw it
 */

export class Reviewer {
  #body = h("div", { class: "review" });
  #seat = 0;
  #asking = new AbortController();
  /** @type {{review: Review, show: (decision: Decision | undefined) => void} | undefined} */
  #done;
  #viewer;
  #panel;

  /**
   * @param {Viewer} viewer
   * @param {AbortSignal} signal
   */
  constructor(viewer, signal) {
    this.#viewer = viewer;
    signal.addEventListener("abort", () => this.#asking.abort());
    this.#panel = new Panel(viewer.stage, { title: t("ui.review"), body: this.#body }, signal);
  }

  /** @param {number} seat whose game to review, if none has been yet */
  open(seat) {
    if (!this.#body.firstChild) void this.#review(seat);
    this.#panel.open();
  }

  /**
   * The replay is at a position. Gives the coach's remark, if the reviewed seat is to move there.
   * @param {number} place
   * @param {number | null} eyes
   */
  follow(place, eyes) {
    const decision = this.#done?.review.decisions.find(({ number }) => number === place + 1);
    this.#viewer.stage.pointer.show(eyes === this.#seat ? decision?.explanation : null);
    if (!decision || eyes !== this.#seat) return null;
    this.#done?.show(decision);
    const { grade, played, best } = decision;
    const key = FAULTS.includes(grade) ? "ui.review.remark.fault" : "ui.review.remark";
    return say({ key, values: { grade, played: played.words, best: best.words } }, this.#audience);
  }

  get #audience() {
    return { ...this.#viewer.stage.audience, you: this.#seat };
  }

  /** @param {number} seat */
  async #review(seat) {
    const { record, table, names, module, turnTo } = this.#viewer;
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    [this.#seat, this.#done] = [seat, undefined];
    const whose = dropdown({
      key: "whose",
      label: t("ui.review.whose"),
      choices: names.map((_, each) => [
        each,
        sentence({ key: "ui.review.of", values: { seat: each } }, { names }),
      ]),
      value: seat,
      change: (chosen) => this.#review(chosen),
    });
    const bar = h("progress", { "aria-label": t("ui.review.working") });
    const doing = h("span", null, t("ui.review.working"));
    const part = h("div", null, h("p", { class: "coach-wait" }, bar, doing));
    fill(this.#body, whose, part);
    try {
      const review = await fetchReview(record, seat, signal, (progress) => {
        if (progress !== null) bar.value = progress;
        doing.textContent = t(progress === null ? "ui.review.queued" : "ui.review.working");
      });
      if (table) noteReview(table, review);
      const values = { seat, count: review.autoplayed.length };
      const skipped = sentence({ key: "ui.review.autoplayed", values }, this.#audience);
      const note = values.count > 0 && h("p", { class: "review-skipped" }, glyph("bot"), skipped);
      if (!review.decisions.length)
        return fill(part, note || h("p", { class: "coach-wait" }, t("coach.no_choices")));
      const picked = (/** @type {Decision} */ decision) => {
        show(decision);
        return turnTo(seat, decision.number - 1);
      };
      const page = {
        picked,
        actions: (/** @type {Decision} */ each) => this.#actions(each, picked),
      };
      const { element, show, first } = report(review, { module, audience: this.#audience }, page);
      this.#done = { review, show };
      fill(part, note, element);
      announce(t("ui.review.ready"));
      show(first);
      if (this.#panel.isOpen) await picked(first);
    } catch (error) {
      if (signal.aborted) return;
      const again = button(t("ui.error.again"), () => this.#review(seat), { icon: "again" });
      fill(part, h("p", { class: "coach-wait", role: "alert" }, explain(error), again));
    }
  }

  /**
   * @param {Decision} decision
   * @param {(decision: Decision) => unknown} picked
   */
  #actions(decision, picked) {
    const see = () => {
      this.#panel.close();
      return picked(decision);
    };
    const retry = () => this.#offerRetry(decision);
    return [
      button([icon("eye"), t("ui.review.see")], see, { look: "small review-see" }),
      button(t("ui.retry"), retry, { look: "primary small", icon: "again" }),
    ];
  }

  /** @param {Decision} decision */
  #offerRetry({ number, moment }) {
    const { record, seats } = this.#viewer;
    const met = catalogue.levels.findLast((level) => seats.some(({ bot }) => bot === level));
    let level = met ?? catalogue.levels[1];
    async function start() {
      const query = `move=${number}&bot=${level}`;
      const { table, token } = await call("POST", `retry?${query}`, { body: record });
      addTokens(table, [token]);
      await go(`table/${table}`);
    }
    openSheet(
      t("ui.retry"),
      h("p", null, say({ key: "ui.retry.help", values: { moment } }, this.#audience)),
      levelField(level, (chosen) => {
        level = chosen;
      }),
      actions(button(t("ui.retry.start"), start, { look: "primary", icon: "play" })),
    );
  }
}

/**
 * @param {Blob} record
 * @param {number} seat
 * @param {AbortSignal} signal
 * @param {(progress: number | null) => void} tell null while other reviews go first
 * @returns {Promise<Review>}
 */
export async function fetchReview(record, seat, signal, tell) {
  const begin = () => call("POST", `reviews?seat=${seat}`, { body: record });
  let state = await begin();
  while (!state.result) {
    await sleep(POLL_MS);
    signal.throwIfAborted();
    const { review } = state;
    // A server that has restarted has forgotten the review, so it is asked for again.
    state = await insist(() => call("GET", `reviews/${review}`), signal).catch((error) =>
      error instanceof Refusal && error.status === 404 ? begin() : Promise.reject(error),
    );
    tell(state.progress);
  }
  signal.throwIfAborted();
  return state.result;
}
