/** A finished review: the graph, the tally, and the decisions that cost most. */

/** @import { Child } from "../../kit/dom.js" */
/** @import { GameModule } from "../../kit/types.js" */
/** @import { Audience } from "../../kit/words.js" */
/** @import { Decision, Review } from "../../wire.js" */
import { fill, h } from "../../kit/dom.js";
import { sentence, t } from "../../kit/words.js";
import { link } from "../widgets.js";
import { adviceRow, percent, smallPrint, whyBox } from "./advice.js";
import { FAULTS, graph } from "./graph.js";

/**
 * @param {Review} review
 * @param {{module: GameModule, audience: Audience}} table
 * @param {{picked: (decision: Decision) => void, actions: (decision: Decision) => Child}} page
 */
export function report(review, table, page) {
  const { decisions, general } = review;
  const costliest = review.costliest.flatMap((n) => decisions.filter((each) => each.number === n));
  const moment = (/** @type {Decision} */ decision) => sentence(decision.moment, table.audience);
  const chart = graph(review, page.picked, (decision) =>
    [moment(decision), t(`grade.${decision.grade}`), `${percent(decision.played.chance)}%`].join(
      t("list.comma"),
    ),
  );
  const other = h("div", { class: "decisions" });
  const list = h("div", { class: "decisions" });

  /**
   * @param {Decision} decision
   * @param {boolean} open
   */
  function card(decision, open) {
    const { grade, played, best, number } = decision;
    const fault = FAULTS.includes(grade);
    const cost = t("coach.cost", { points: percent(best.chance) - percent(played.chance) });
    const head = h(
      "button",
      {
        class: "decision-head",
        "aria-expanded": open,
        "data-key": number,
        onclick: () => page.picked(decision),
      },
      h("span", { class: "chip", "data-grade": grade }, t(`grade.${grade}`)),
      h("b", null, moment(decision)),
      fault && h("span", { class: "decision-cost" }, cost),
    );
    const label = t(fault ? "coach.better" : "ui.review.also");
    const body = open && [
      whyBox(decision.explanation, table.audience),
      adviceRow(played, table, { label: t("coach.played"), good: best.move === played.move }),
      best.move !== played.move && adviceRow(best, table, { label, good: fault }),
      h("div", { class: "actions" }, page.actions(decision)),
    ];
    return h("section", { class: "decision", "data-number": number }, head, body);
  }

  /** @param {Decision | undefined} decision */
  function show(decision) {
    chart.point(decision);
    fill(other, decision && !costliest.includes(decision) && card(decision, true));
    fill(
      list,
      costliest.map((each) => card(each, each === decision)),
    );
  }

  const tally = ["best", "fine", ...FAULTS].flatMap((grade) => {
    const count = decisions.filter((decision) => decision.grade === grade).length;
    return count
      ? h("li", { class: "chip", "data-grade": grade }, t(`tally.${grade}`, { count }))
      : [];
  });
  const element = h(
    "div",
    { class: "report" },
    chart.element,
    h("ul", { class: "chips" }, tally),
    !costliest.length && h("p", { class: "praise" }, t("coach.no_faults")),
    other,
    costliest.length > 0 && [h("h3", null, t("coach.costliest")), list],
    lessonBox(review, table.audience),
    smallPrint("fair", "estimate", ...(general ? ["general"] : [])),
  );
  return { element, show, first: costliest[0] ?? decisions[0] };
}

/**
 * @param {Review} review
 * @param {Audience} audience
 */
function lessonBox({ game, lesson }, audience) {
  if (!lesson) return null;
  const address = `puzzles/${game}/${lesson.theme}`;
  return h(
    "section",
    { class: "lesson-box" },
    h("h4", null, t("coach.lesson")),
    lesson.sentences.map((each) => h("p", null, sentence(each, audience))),
    link(t("ui.puzzles.on_theme"), address, { look: "small", icon: "puzzle" }),
  );
}
