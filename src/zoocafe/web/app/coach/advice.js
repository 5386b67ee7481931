/** A move as the coach shows it: its cards, its chance of winning and its reasons. */

/** @import { Child } from "../../kit/dom.js" */
/** @import { GameModule } from "../../kit/types.js" */
/** @import { Audience } from "../../kit/words.js" */
/** @import { Advice, Explanation } from "../../wire.js" */
import { h, loadStyles } from "../../kit/dom.js";
import { sentence, t } from "../../kit/words.js";
import { cardsOf } from "../table/pointer.js";

await loadStyles(import.meta.url, "advice.css");

/** @param {number} chance */
export function percent(chance) {
  return Math.round(100 * chance);
}

/**
 * @param {Advice} advice
 * @param {{module: GameModule, audience: Audience}} table
 * @param {{label?: string, good?: boolean, action?: Child}} [more]
 */
export function adviceRow(advice, { module, audience }, { label, good, action } = {}) {
  const cards = cardsOf(advice.move);
  const faces = cards.map((card) => module.card(card, { still: true }));
  const reasons = advice.reasons.map((reason) => sentence(reason, audience));
  return h(
    "div",
    { class: ["advice", good && "good"], "data-move": advice.move },
    h(
      "div",
      { class: "advice-head" },
      faces.length > 0 && h("span", { class: "advice-cards", "aria-hidden": true }, faces),
      h(
        "p",
        { class: "advice-move" },
        label && h("small", null, label),
        h("b", null, sentence(advice.words, audience)),
      ),
      h(
        "p",
        { class: "advice-chance" },
        h("small", null, t("coach.to_win")),
        h("b", null, percent(advice.chance), h("span", null, "%")),
      ),
    ),
    h("p", { class: "advice-reasons" }, reasons.join(t("coach.between"))),
    action,
  );
}

/**
 * @param {Explanation | null} explanation
 * @param {Audience} audience
 */
export function whyBox(explanation, audience) {
  if (!explanation) return null;
  return h(
    "div",
    { class: "why" },
    h("h4", null, t("coach.why")),
    explanation.sentences.map((each) => h("p", null, sentence(each, audience))),
    h("p", { class: "small-print muted" }, sentence(explanation.precision, audience)),
  );
}

/** @param {string[]} keys */
export function smallPrint(...keys) {
  const notes = keys.map((key) => t(`coach.${key}`));
  return h("p", { class: "small-print muted" }, notes.join(t("coach.between")));
}
