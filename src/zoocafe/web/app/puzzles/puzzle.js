/** One puzzle on its game's table: `#/puzzle/GAME/ID`, and then the course that it is part of. */

/** @import { GameModule } from "../../kit/types.js" */
/** @import { Puzzle, Puzzles, Verdict } from "../../wire.js" */
/** @import { Screen } from "../types.js" */
/** @import { Course } from "./queue.js" */
import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { sound } from "../../kit/sound.js";
import { say, sentence, t } from "../../kit/words.js";
import { call, insist } from "../api.js";
import { loadGame } from "../catalogue.js";
import { adviceRow, smallPrint, whyBox } from "../coach/advice.js";
import { Panel, roomy } from "../coach/panel.js";
import { dayName } from "../device/days.js";
import { titleOf } from "../page.js";
import { settingsButton } from "../preferences.js";
import { Stage } from "../table/stage.js";
import { announce, button, explain, link, mount, showNotice } from "../widgets.js";
import { noteAnswer } from "./history.js";
import { AGAIN, ANY, addressOf, loadPuzzles, nextOf } from "./queue.js";

/** @type {{id?: string, verdict?: Verdict, due?: string | null}} Outlasts a change of language. */
let answered = {};
addEventListener("hashchange", () => {
  answered = {};
});

/** @type {Screen} */
export async function showPuzzle(root, signal, game = "", id = "", theme = ANY, difficulty = ANY) {
  showNotice(root, t("ui.puzzles"), null, { busy: true });
  const [list, module, puzzle] = await Promise.all([
    loadPuzzles(game),
    loadGame(game),
    insist(() => call("GET", `puzzles/${game}/${id}`), signal),
  ]);
  if (signal.aborted) return;
  const attempt = new Attempt({ game, theme, difficulty }, list, puzzle, module, signal);
  mount(root, `${t("ui.puzzles")} · ${titleOf(game)}`, attempt.stage.element);
  attempt.begin();
}

class Attempt {
  #body = h("div", { class: "puzzle-panel" });
  #bar = h("footer", { class: "puzzle-bar" });
  #course;
  #list;
  #puzzle;
  #module;
  #signal;
  #panel;

  /**
   * @param {Course} course
   * @param {Puzzles} list
   * @param {Puzzle} puzzle
   * @param {GameModule} module
   * @param {AbortSignal} signal
   */
  constructor(course, list, puzzle, module, signal) {
    this.#course = course;
    this.#list = list;
    this.#puzzle = puzzle;
    this.#module = module;
    this.#signal = signal;
    const { view } = puzzle;
    this.stage = new Stage(course.game, view.options, module, settingsButton(), signal);
    const seats = view.scores.map((_, seat) => ({
      name: null,
      bot: seat === view.seat ? null : "learned",
    }));
    this.stage.badges.setSeats(seats, view.seat);
    this.stage.element.append(this.#bar);
    const parts = { title: t("ui.puzzles"), body: this.#body, look: "hint" };
    this.#panel = new Panel(this.stage, parts, signal);
  }

  begin() {
    const { stage } = this;
    const play = (/** @type {string} */ move) => this.#answer(move);
    const you = this.#puzzle.view.seat;
    stage.lay({ you, memory: false, replay: false, play, hold: async () => {} });
    if (answered.id === this.#puzzle.id && answered.verdict) return this.#tell(answered.verdict);
    fill(this.#body, this.#background());
    const clues = button(t("puzzles.clues"), () => this.#panel.open(), { look: "small" });
    fill(this.#bar, this.#back(), this.#label(false), clues);
    if (roomy.matches) this.#panel.open();
    this.#ask();
    announce(t("puzzles.task"), stage.promptOf(this.#puzzle.view));
  }

  #ask() {
    const { stage } = this;
    const { view, legal_moves } = this.#puzzle;
    stage.board.focus({ preventScroll: true });
    stage.show(view, legal_moves);
    stage.element.dataset.decision = this.#puzzle.id;
    stage.state = "deciding";
    stage.status.say(stage.promptOf(view));
  }

  /** @param {string} move */
  async #answer(move) {
    const { stage } = this;
    const [{ game }, { id }] = [this.#course, this.#puzzle];
    if (stage.state !== "deciding") return;
    stage.state = "waiting";
    stage.status.say(t("ui.hint.thinking"));
    try {
      const send = () => call("POST", `puzzles/${game}/${id}/answer`, { body: { move } });
      const verdict = await insist(send, this.#signal);
      if (this.#signal.aborted) return;
      answered = { id, verdict, due: noteAnswer(game, id, verdict.right) };
      sound(verdict.right ? "good" : "bad");
      this.#tell(verdict);
    } catch (error) {
      if (this.#signal.aborted) return;
      this.#ask();
      stage.status.note(explain(error));
    }
  }

  /** @param {Verdict} verdict */
  #tell({ right, played, best, tempting, explanation }) {
    const { stage } = this;
    const table = { module: this.#module, audience: stage.audience };
    const key = right ? "puzzles.right" : "puzzles.wrong";
    const values = { played: played.words, best: best[0].words };
    stage.show(this.#puzzle.view, []);
    stage.state = "over";
    stage.status.say(say({ key: `${key}.remark`, values }, stage.audience));
    stage.pointer.show(explanation);

    const shown = right ? played : best[0];
    const also = best.filter(({ move }) => move !== shown.move).map(({ words }) => words);
    const day = answered.due && dayName(answered.due, { month: "long", day: "numeric" });
    const props = { class: ["puzzle-verdict", right && "right"], tabindex: -1 };
    const heading = h("h3", props, icon(right ? "check" : "close"), t(key));
    const see = button([icon("eye"), t("ui.review.see")], () => this.#panel.close(), {
      look: "review-see",
    });
    fill(
      this.#body,
      heading,
      day && h("p", { class: "puzzle-return" }, t("puzzles.returns", { day })),
      whyBox(explanation, stage.audience),
      adviceRow(shown, table, { label: t(right ? "puzzles.yours" : "puzzles.answer"), good: true }),
      also.length > 0 &&
        h(
          "p",
          { class: "small-print" },
          say({ key: "puzzles.also", values: { also } }, stage.audience),
        ),
      adviceRow(right ? tempting : played, table, {
        label: t(right ? "puzzles.tempting" : "puzzles.yours"),
      }),
      smallPrint("estimate"),
      h("footer", { class: "actions" }, see, this.#onward("primary")),
    );
    const why = button(t("coach.why"), () => this.#panel.open(), { look: "small" });
    fill(this.#bar, this.#back(), this.#label(true), why, this.#onward("primary small"));
    this.#panel.open();
    heading.focus({ preventScroll: true });
    announce(t(key));
  }

  /** What the player would have noticed, had they played this far. */
  #background() {
    const { facts, unseen, moment } = this.#puzzle;
    const { audience, game } = this.stage;
    const cards = unseen.map((card) => this.#module.card(card, { still: true }));
    return [
      h("h3", null, sentence(moment, audience)),
      h("p", null, t("puzzles.task.long")),
      facts.length > 0 &&
        h(
          "ul",
          { class: "puzzle-facts" },
          facts.map((fact) => h("li", null, sentence(fact, audience))),
        ),
      cards.length > 0 && [
        h("h4", null, t("puzzles.unseen", {}, game)),
        h("div", { class: "puzzle-unseen" }, cards),
      ],
    ];
  }

  /** @param {boolean} done a mixed course names the theme only then, since it hints at the answer */
  #label(done) {
    const { theme, difficulty } = this.#puzzle;
    const named = done || this.#course.theme === theme;
    const title = named ? t(`theme.${theme}`, {}, this.stage.game) : t("puzzles.task");
    return h("p", null, h("b", null, title), h("small", null, t(`difficulty.${difficulty}`)));
  }

  get #themes() {
    const { game, theme } = this.#course;
    return [ANY, AGAIN].includes(theme) ? `puzzles/${game}` : `puzzles/${game}/${theme}`;
  }

  #back() {
    const label = t("puzzles.back");
    const props = { look: "quiet round", "aria-label": label, title: label };
    return link(null, this.#themes, { ...props, icon: "back" });
  }

  /** @param {string} look */
  #onward(look) {
    const next = nextOf(this.#list, this.#course);
    const [key, address] = next ? ["next", addressOf(this.#course, next)] : ["done", this.#themes];
    return link(t(`puzzles.${key}`), address, { look, "data-onward": key });
  }
}
