/** `#/scorepad/ID`: one game's pad. The engine scores it, and says why if it can't. */

import { arithmetic, scoredRounds, verdict } from "../../games/zoo/scores.js";
import { fill, h, loadStyles } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { loadWordsOf, sentence, t } from "../../kit/words.js";
import { call, Refusal } from "../api.js";
import { inFull, loadGame } from "../catalogue.js";
import { onOtherTab } from "../device/store.js";
import { page } from "../page.js";
import { redraw } from "../router.js";
import { actions, button, explain, link, mount, showNotice, showTrouble } from "../widgets.js";
import { roundEntry } from "./entry.js";
import { GAME, keepPad, readPad } from "./pads.js";
import { showStart } from "./start.js";

/** @import { GameEvent } from "../../kit/types.js" */
/** @import { Pad } from "./pads.js" */
/** @typedef {{deck: Record<string, number>, events: GameEvent[]}} Scores */

await loadStyles(import.meta.url, "scorepad.css");

/** @type {import("../types.js").Screen} */
export async function showScorePad(root, signal, id = "") {
  await Promise.all([loadWordsOf("scorepad"), loadGame(GAME)]);
  if (signal.aborted) return;
  if (!id) return showStart(root);
  const pad = readPad(id);
  if (typeof pad === "string") return showTrouble(root, t(`scorepad.trouble.${pad}`));
  showNotice(root, t("scorepad.title"), null, { busy: true });
  const scores = await score(pad, pad.scored);
  if (signal.aborted) return;
  onOtherTab(() => JSON.stringify(readPad(id)) !== JSON.stringify(pad) && redraw(), signal);
  showPad(root, signal, id, pad, scores);
}

/**
 * @param {Pad} pad
 * @param {number} count how many of its rounds
 * @returns {Promise<Scores>}
 */
async function score({ names, first, options, rounds }, count) {
  const body = { players: names.length, first, options, rounds: rounds.slice(0, count) };
  return /** @type {Scores} */ (await call("POST", `scorepad/${GAME}`, { body }));
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {string} id
 * @param {Pad} pad
 * @param {Scores} scores
 */
function showPad(root, signal, id, pad, { deck, events }) {
  const { names } = pad;
  const options = inFull(GAME, pad.options);
  const next = /** @type {GameEvent} */ (events.at(-1));
  const rounds = scoredRounds(events);

  /**
   * Count so many rounds, if the engine agrees.
   * @param {number} count
   */
  async function scoreUpTo(count) {
    const scores = await score(pad, count);
    if (signal.aborted) return;
    pad.scored = count;
    keepPad(id, pad);
    showPad(root, signal, id, pad, scores);
  }

  function entryPanel() {
    const round = pad.rounds[pad.scored] ?? { ex: {}, zoos: names.map(() => ({})), locks: [] };
    const trouble = h("p", { class: "pad-trouble", role: "alert" });
    const changed = () => {
      pad.rounds[pad.scored] = round;
      keepPad(id, pad);
      fill(trouble);
    };
    const send = async () => {
      changed();
      await scoreUpTo(pad.scored + 1).catch((error) => fill(trouble, reason(error, names)));
    };
    const submit = button(t("scorepad.score"), send, { look: "primary" });
    const entry = roundEntry({ ...pad, options }, round, deck, changed, submit);
    const title = t(next.round > options.rounds ? "scorepad.enter.extra" : "scorepad.enter", next);
    return h(
      "section",
      { class: "panel pad-entry", "aria-label": title },
      h("h2", null, title),
      h("p", { class: "muted" }, t(options.lock ? "scorepad.how" : "scorepad.how.plain")),
      entry.grid,
      h("div", { class: "pad-dock" }, trouble, entry.status, entry.keypad, submit),
    );
  }

  const sums = rounds.map((lines, place) =>
    h(
      "section",
      { class: "panel zoo-summary" },
      arithmetic(lines, options, { names }),
      button(t("scorepad.correct", { round: place + 1 }), () => scoreUpTo(place), {
        look: "quiet small",
        icon: "pencil",
      }),
    ),
  );
  const isOver = next.type === "game_over";
  const extra = events.find(({ type }) => type === "extra_round");
  const says = (/** @type {string} */ key, /** @type {GameEvent} */ values) =>
    h("p", null, sentence({ key, values, game: GAME }, { names }));
  const standing = h(
    "section",
    { class: "panel pad-standing" },
    rounds.length > 0 && totals(names, rounds.at(-1) ?? [], next),
    isOver
      ? verdict(events, options, { names })
      : [extra && says("event.extra_round", extra), says("scorepad.leads", next)],
  );
  mount(
    root,
    t("scorepad.title"),
    page(
      "scorepad",
      h("h1", null, t("scorepad.title")),
      standing,
      sums.reverse(),
      !isOver && entryPanel(),
      actions(
        link(t("scorepad.another"), "scorepad", { look: isOver ? "primary" : "", icon: "plus" }),
      ),
    ),
  );
}

/**
 * @param {string[]} names
 * @param {{scored: GameEvent}[]} lines the latest round's
 * @param {GameEvent} next
 */
function totals(names, lines, { winners = [] }) {
  const total = (/** @type {{scored: GameEvent}} */ { scored: { seat, total } }) =>
    h(
      "li",
      { class: winners.includes(seat) && "won" },
      h("span", null, winners.includes(seat) && icon("crown"), names[seat]),
      h("b", null, total),
    );
  return h("ol", { class: "pad-totals", "aria-label": t("scorepad.totals") }, lines.map(total));
}

/**
 * Why a round was refused, with the players' names, and without its number, which is on the page.
 * @param {unknown} error
 * @param {string[]} names
 */
function reason(error, names) {
  const why = error instanceof Refusal && error.said.values.why;
  return why?.key ? sentence(why, { names }) + t("ui.full_stop") : explain(error);
}
