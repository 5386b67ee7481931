/** The six skills, each under its card as that would be printed. */

/** @import { Editor } from "../../../kit/types.js" */
/** @import { Skill, Step } from "../scene.js" */
import { picture } from "../../../kit/card.js";
import { h, loadStyles } from "../../../kit/dom.js";
import { say, t } from "../../../kit/words.js";
import {
  ANIMALS,
  CAFES,
  clausesOf,
  GAME,
  isRival,
  signed,
  skillText,
  stepsOf,
  ui,
} from "../cards.js";

await loadStyles(import.meta.url, "../suits.css", "../paper.css", "editor.css");

const NEW_STEP = { target: "all", points: 1 };

/** @param {string} key */
function word(key, values = {}) {
  return t(`workshop.skill.${key}`, values, GAME);
}

/** @type {Editor["differences"]} */
export function differences({ skills }, { skills: usual }) {
  return ANIMALS.map((animal) => [animal, say(skillText(skills[animal]))])
    .filter(([animal, text]) => text !== say(skillText(usual[animal])))
    .map(([animal, text]) => [ui("animal", { animal }), text]);
}

/** @type {Editor["createEditor"]} */
export function createEditor(schema, change) {
  /** @type {Record<string, Skill | undefined>} */
  let skills = {};
  const ranges = schema.$defs.SkillOptions.properties;
  const rows = ANIMALS.map((animal, place) =>
    skillRow(animal, place, ranges, (skill) => change({ skills: { ...skills, [animal]: skill } })),
  );
  const list = rows.map(({ element }) => element);
  return {
    element: h("div", { class: "cafe-editor" }, list),
    show(options) {
      skills = options.skills;
      const flips = Object.values(skills)
        .flatMap(stepsOf)
        .some(({ effect }) => effect === "flip");
      for (const [place, animal] of ANIMALS.entries()) rows[place].show(skills[animal], flips);
    },
  };
}

/**
 * The menus are made once and only given new values, so an arrow key can run through one.
 * A second step, and aiming at a rival, stay folded away until a skill uses them.
 * @param {string} animal
 * @param {number} place
 * @param {any} ranges the schema of a step's parts
 * @param {(skill: Skill | undefined) => void} change
 */
function skillRow(animal, place, ranges, change) {
  const name = ui("animal", { animal });

  /** @type {Menu} */
  function menu(part, options) {
    const label = t("ui.labelled", { label: name, value: word(part) });
    return h("select", { "aria-label": label, onchange: () => change(chosen()) }, options);
  }

  const [first, second] = [stepMenus(ranges, menu, ""), stepMenus(ranges, menu, "second.")];
  const where = menu(
    "cafe",
    ranges.cafe.enum.map((/** @type {string} */ each) => option(each, word(`cafe.${each}`))),
  );

  function chosen() {
    const aim = where.value === "rival" && { cafe: where.value };
    const [one, two] = [first, second]
      .map((menus) => menus.chosen())
      .map((step) => step && /** @type {Step} */ ({ ...step, ...aim }));
    return one && two ? [one, two] : one;
  }

  const { card, text, flipped } = paperCard(animal, place);
  const more = h(
    "details",
    null,
    h("summary", null, word("more")),
    h("div", { class: "cafe-editor-menus" }, where, second.menus),
  );
  const menus = h("div", { class: "cafe-editor-menus" }, first.menus);
  return {
    element: h("div", { role: "group", "aria-label": name }, card, menus, more),
    /**
     * @param {Skill | undefined} skill
     * @param {boolean} flips
     */
    show(skill, flips) {
      const steps = stepsOf(skill);
      first.show(steps[0]);
      second.show(steps[1]);
      where.value = isRival(skill) ? "rival" : "own";
      more.hidden = !skill;
      flipped.hidden = !flips;
      const said = say(skillText(skill));
      if (text.textContent === said) return;
      text.textContent = said;
      text.dataset.clauses = String(clausesOf(skill));
      more.open ||= clausesOf(skill) > 1;
    },
  };
}

/** @typedef {(part: string, options: HTMLElement[]) => HTMLSelectElement} Menu */

/**
 * @param {string | number} value
 * @param {string} text
 */
function option(value, text) {
  return h("option", { value }, text);
}

/**
 * One step's effect, target and points.
 * @param {any} ranges
 * @param {Menu} menu
 * @param {string} which what the keys of its labels start with
 */
function stepMenus(ranges, menu, which) {
  const { minimum, maximum } = ranges.points.anyOf[0];
  const amounts = Array.from({ length: maximum - minimum + 1 }, (_, step) => minimum + step);
  const effect = menu(`${which}effect`, [
    ...ranges.effect.enum.map((/** @type {string} */ each) => {
      const does = word(`effect.${each}`);
      return option(each, which ? word("second.then", { does }) : does);
    }),
    option("none", word(`${which}effect.none`)),
  ]);
  const target = menu(`${which}target`, targetGroups(ranges.target.enum));
  const points = menu(
    `${which}points`,
    amounts.map((n) => option(n, word("points.n", { n: Math.abs(n), points: signed(n) }))),
  );
  target.value = NEW_STEP.target;
  points.value = String(NEW_STEP.points);
  return {
    menus: [effect, target, points],
    chosen() {
      const amount = effect.value === "add" && { points: Number(points.value) };
      const step = { effect: effect.value, target: target.value, ...amount };
      return effect.value === "none" ? undefined : step;
    },
    /** @param {Step | undefined} step */
    show(step) {
      effect.value = step?.effect ?? "none";
      if (step) target.value = step.target;
      if (step?.effect === "add") points.value = String(step.points);
      target.hidden = !step;
      points.hidden = step?.effect !== "add";
    },
  };
}

/** @param {string[]} targets */
function targetGroups(targets) {
  const kindOf = (/** @type {string} */ target) => {
    if (ANIMALS.includes(target)) return "animal";
    return target.endsWith("-suit") ? "suit" : "number";
  };
  const reads = (/** @type {string} */ target) =>
    ANIMALS.includes(target) ? ui("animal", { animal: target }) : word(`target.${target}`);
  return [...new Set(targets.map(kindOf))].map((kind) =>
    h(
      "optgroup",
      { label: word(`by.${kind}`) },
      targets.filter((each) => kindOf(each) === kind).map((each) => option(each, reads(each))),
    ),
  );
}

/**
 * printout.html builds the same card for paper.
 * @param {string} animal
 * @param {number} place
 */
function paperCard(animal, place) {
  const suit = CAFES[place % CAFES.length];
  const text = h("p", { class: "cafe-paper-skill", "aria-live": "polite" });
  const flipped = h(
    "b",
    { class: "cafe-paper-flipped", "aria-hidden": true },
    ANIMALS.length - place,
  );
  const face = h(
    "div",
    { class: "cafe-paper-face" },
    h("b", { class: "cafe-paper-number" }, place + 1),
    picture(`cafe/${suit}`, "cafe-paper-emblem"),
    h("b", { class: "cafe-paper-name" }, ui("animal", { animal })),
    picture(`cafe/${animal}`, "cafe-paper-art"),
    text,
    h("b", { class: "cafe-paper-suit" }, ui("cafe", { cafe: suit })),
    flipped,
  );
  return { card: h("div", { class: "cafe-paper", "data-suit": suit }, face), text, flipped };
}
