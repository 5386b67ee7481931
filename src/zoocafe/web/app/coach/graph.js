/** A seat's chance of winning through a game, on which a decision can be picked. */

/** @import { Decision, Review } from "../../wire.js" */
import { h, svg } from "../../kit/dom.js";
import { t } from "../../kit/words.js";

export const FAULTS = ["inaccuracy", "mistake", "blunder"];

/**
 * The picture is stretched to fit, so its marks are elements of the page. A slider lies over it,
 * which makes it work alike for a finger, a mouse, the keyboard and a screen reader.
 * @param {Review} review
 * @param {(decision: Decision) => void} pick
 * @param {(decision: Decision) => string} describe
 */
export function graph({ decisions, outcome }, pick, describe) {
  const steps = Math.max(1, decisions.length - (outcome === null ? 1 : 0));
  const x = (/** @type {number} */ place) => (100 * place) / steps;
  const y = (/** @type {number} */ chance) => 100 - 100 * chance;
  const points = decisions.flatMap(({ grade, best, played }, place) =>
    (FAULTS.includes(grade) ? [best, played] : [played]).map(
      ({ chance }) => `${x(place)},${y(chance)}`,
    ),
  );
  if (outcome !== null) points.push(`100,${y(outcome)}`);
  const marks = decisions.map(({ grade, best, played }, place) => {
    const style = {
      "--x": `${x(place)}%`,
      "--top": `${y(best.chance)}%`,
      "--y": `${y(played.chance)}%`,
    };
    return FAULTS.includes(grade) && h("i", { class: "graph-fault", "data-grade": grade, style });
  });
  const cursor = h("i", { class: "graph-cursor", hidden: true });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: steps,
    value: 0,
    "aria-label": t("ui.review.decision"),
    oninput: () => pick(decisions[Math.min(slider.valueAsNumber, decisions.length - 1)]),
  });
  const element = h(
    "figure",
    { class: "graph" },
    h("figcaption", null, t("coach.chances"), h("small", null, t("ui.review.pick"))),
    h(
      "div",
      { class: "graph-scale", "aria-hidden": true },
      [100, 50, 0].map((n) => h("span", null, `${n}%`)),
    ),
    h(
      "div",
      { class: "graph-plot" },
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
        svg("polygon", { points: ["0,100", ...points, "100,100"].join(" ") }),
        svg("line", { x1: 0, x2: 100, y1: 50, y2: 50 }),
        svg("polyline", { points: points.join(" ") }),
      ),
      cursor,
      marks,
      slider,
    ),
  );

  /** @param {Decision | undefined} decision */
  function point(decision) {
    cursor.hidden = !decision;
    if (!decision) return;
    const place = decisions.indexOf(decision);
    cursor.style.setProperty("--x", `${x(place)}%`);
    cursor.style.setProperty("--y", `${y(decision.played.chance)}%`);
    slider.value = String(place);
    slider.setAttribute("aria-valuetext", describe(decision));
  }
  return { element, point };
}
