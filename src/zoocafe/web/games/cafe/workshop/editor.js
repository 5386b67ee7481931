/** The six skills, each under its card as that would be printed. */

/** @import { Editor } from "../../../kit/types.js" */
/** @import { Skill } from "../scene.js" */
import { picture } from "../../../kit/card.js";
import { h, loadStyles } from "../../../kit/dom.js";
import { say, t } from "../../../kit/words.js";
import { ANIMALS, CAFES, GAME, signed, skillText, ui } from "../cards.js";

await loadStyles(import.meta.url, "../suits.css", "../paper.css", "editor.css");

const NEW_SKILL = { target: "all", points: 1 };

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
      const flips = ANIMALS.some((animal) => skills[animal]?.effect === "flip");
      for (const [place, animal] of ANIMALS.entries()) rows[place].show(skills[animal], flips);
    },
  };
}

/**
 * The menus are made once and only given new values, so an arrow key can run through one.
 * @param {string} animal
 * @param {number} place
 * @param {any} ranges the schema of a skill's parts
 * @param {(skill: Skill | undefined) => void} change
 */
function skillRow(animal, place, ranges, change) {
  const { minimum, maximum } = ranges.points.anyOf[0];
  const amounts = Array.from({ length: maximum - minimum + 1 }, (_, step) => minimum + step);
  const name = ui("animal", { animal });

  /**
   * @template {string | number} T
   * @param {string} part
   * @param {T[]} values
   * @param {(value: T) => string} reads
   */
  function menu(part, values, reads) {
    const options = values.map((value) => h("option", { value }, reads(value)));
    const label = t("ui.labelled", { label: name, value: word(part) });
    return h("select", { "aria-label": label, onchange: () => change(chosen()) }, options);
  }

  const effect = menu("effect", [...ranges.effect.enum, "none"], (each) => word(`effect.${each}`));
  const target = menu("target", ranges.target.enum, (each) => word(`target.${each}`));
  const points = menu("points", amounts, (n) =>
    word("points.n", { n: Math.abs(n), points: signed(n) }),
  );
  target.value = NEW_SKILL.target;
  points.value = String(NEW_SKILL.points);

  function chosen() {
    if (effect.value === "none") return undefined;
    const amount = effect.value === "add" && { points: Number(points.value) };
    return /** @type {Skill} */ ({ effect: effect.value, target: target.value, ...amount });
  }

  const { card, text, flipped } = paperCard(animal, place);
  const menus = h("div", { class: "cafe-editor-menus" }, effect, target, points);
  return {
    element: h("div", { role: "group", "aria-label": name }, card, menus),
    /**
     * @param {Skill | undefined} skill
     * @param {boolean} flips
     */
    show(skill, flips) {
      effect.value = skill?.effect ?? "none";
      if (skill) target.value = skill.target;
      if (skill?.effect === "add") points.value = String(skill.points);
      target.hidden = !skill;
      points.hidden = skill?.effect !== "add";
      flipped.hidden = !flips;
      const said = say(skillText(skill));
      if (text.textContent !== said) text.textContent = said;
    },
  };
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
