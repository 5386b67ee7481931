/** What is on the counter while the player plans a claim, a gift, a bid or a skill. */

import { spread } from "../../../kit/card.js";
import { h } from "../../../kit/dom.js";
import { icon } from "../../../kit/icons.js";
import { say } from "../../../kit/words.js";
import { animalOf, cafeCard, clausesOf, emblem, portrait, ui } from "../cards.js";
import { change } from "./counter.js";
import { cardSpot, person } from "./trade.js";

/** @import { Child } from "../../../kit/dom.js" */
/** @import { Company } from "../cards.js" */
/** @import { BidPreview, Choice, Target } from "../choice.js" */
/** @import { Scene } from "../scene.js" */

/** More clauses than this leave no room to spell out the skills of the cards kept. */
const SPELT_OUT = 3;

/**
 * @param {Scene} scene
 * @param {Choice} choice
 * @param {Company} company
 */
export function planOnTheCounter(scene, choice, company) {
  const { view, bidPreview, card } = choice;
  if (bidPreview) return bidPlan(scene, choice.hand.selected(), bidPreview);
  if (view?.phase === "claim") {
    const vacant = (/** @type {Target} */ { cafe }) => [emblem(cafe), shortName(cafe)];
    return aim(choice, view.table.openings[view.seat ?? 0], ui("claim.which"), vacant);
  }
  if (view?.phase === "offer") {
    const { hidden, residents, capacity } = scene.cafes[view.table.holds[view.seat ?? 0]];
    const limited = scene.cafes[scene.free ?? ""].capacity !== null;
    const full = limited ? "trade.own_full.limited" : "trade.own_full";
    const question = hidden.length + residents.length === capacity ? full : "trade.whom";
    return aim(choice, card, ui(question), ({ word, cafe, refusal }) => [
      ...person(Number(word), cafe, company),
      refusal && h("span", { class: "cafe-tag lost" }, ui("full")),
    ]);
  }
  if (view?.phase !== "assist") return null;
  const skill = card ? say(scene.skills.texts[animalOf(card)]) : ui("assist.which");
  const plan = aim(choice, card, skill, ({ cafe }) => {
    const preview = choice.skillAt(cafe);
    const name = h("span", { class: "visually-hidden" }, ui("cafe", { cafe }));
    return [
      emblem(cafe),
      ...(preview ? [name, change(preview.was, preview.value)] : [shortName(cafe)]),
    ];
  });
  plan.dataset.clauses = String(card ? clausesOf(scene.skills.data[animalOf(card)]) : 0);
  return plan;
}

/** @param {string} cafe */
function shortName(cafe) {
  return h("span", { class: "cafe-name" }, ui("suit", { cafe }));
}

/**
 * A card, and the places that it could go.
 * @param {Choice} choice
 * @param {string | undefined} card
 * @param {string} question
 * @param {(target: Target) => Child} label
 */
function aim(choice, card, question, label) {
  const option = (/** @type {Target} */ target) => {
    const props = {
      class: "button cafe-option",
      "data-key": `target ${target.word}`,
      "aria-pressed": target.chosen,
      "aria-disabled": Boolean(target.refusal),
      "aria-description": target.refusal,
      onclick: (/** @type {MouseEvent} */ event) => choice.pick(target, event),
    };
    return h("button", props, label(target));
  };
  return h(
    "div",
    { class: "cafe-aim" },
    cardSpot(card),
    icon("arrow"),
    h("p", null, question),
    h(
      "div",
      { class: "cafe-options", role: "group", "aria-label": question },
      choice.targets.map(option),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {string[]} bid
 * @param {BidPreview} preview
 */
function bidPlan({ skills, options }, bid, preview) {
  const kept = [...preview.skills, ...preview.unused];
  const allSkilled = !preview.unused.length && Object.values(skills.data).some(Boolean);
  const cards = (/** @type {string[]} */ all) =>
    spread(
      all.map((card) => cafeCard(card, { skills: all === kept ? skills : undefined, still: true })),
    );
  const line = (/** @type {string} */ card) =>
    h("li", null, portrait(animalOf(card)), h("span", null, say(skills.texts[animalOf(card)])));
  const none = (/** @type {string} */ key) => h("p", { class: "cafe-nothing" }, ui(key));
  const clauses = kept.reduce(
    (sum, card) => sum + (clausesOf(skills.data[animalOf(card)]) || 1),
    0,
  );
  const how = options.bid_cards ? `bid.how.${options.bid_cards}` : "bid.how";
  const keeping = clauses > SPELT_OUT ? cards(kept) : h("ul", null, kept.map(line));
  return h(
    "div",
    { class: "cafe-bidding" },
    h("div", null, h("b", null, ui("bid.bidding")), bid.length ? cards(bid) : none(how)),
    h(
      "div",
      null,
      h("b", null, ui(allSkilled ? "bid.keeping" : "bid.kept")),
      kept.length ? keeping : none("bid.all"),
    ),
  );
}

/**
 * What the move being planned would do, in a line.
 * @param {Scene} scene
 * @param {Choice} choice
 * @param {Company} company
 */
export function planNote({ skills, forgetful, options }, choice, company) {
  const { view, card, wanted, bidPreview } = choice;
  if (wanted) return ui("note.open", { cafe: wanted });
  if (view?.phase === "answer") {
    // At a memory table, a warning would give away the face-down residents.
    const points = (!forgetful || options.residents === "face-up") && view.previews.accept?.lost;
    return points ? ui("note.quarrel", { points }) : ui("note.answer");
  }
  if (bidPreview) {
    const stakes = Object.entries(bidPreview.stakes)
      .filter(([, stake]) => stake)
      .map(([cafe, stake]) => ({ key: "ui.note.stake", values: { cafe, stake } }));
    return ui("note.stakes", { stakes }, company);
  }
  if (view?.phase === "assist") {
    const preview = choice.targets.map(({ cafe }) => choice.skillPreview(cafe)).find(Boolean);
    if (!preview) return "";
    return ui(preview.targets.length ? "note.skill" : "note.missed", preview);
  }
  const animal = card ? animalOf(card) : "";
  return skills.data[animal] ? ui("note.kept", { skill: skills.texts[animal] }) : "";
}
